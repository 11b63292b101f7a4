import { type Line, lineCells, span } from './line.ts';

/** Numbered tabs. In a narrow window the names of the others shrink, and the numbers stay. */
export function tabs(titles: readonly string[], current: number, width: number, letters = 12): Line {
  const line = titles.flatMap((title, index): Line => {
    if (index === current) return [span(` ${index + 1} ${title} `, 'badge')];
    const name = letters < 12 ? title.slice(0, letters) : title;
    const gap = letters < 12 && index + 1 !== current ? '' : ' ';
    return [span(` ${index + 1}`, 'accent'), span(` ${name}${gap}`)];
  });
  return lineCells(line) <= width || letters === 0 ? line : tabs(titles, current, width, letters - 1);
}
