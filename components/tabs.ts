import { type Line, lineCells, span } from './line.ts';

/** Numbered tabs, set closer together in a narrow window. */
export function tabs(titles: readonly string[], current: number, width: number): Line {
  const roomy = titles.flatMap((title, index) =>
    index === current
      ? [span(` ${index + 1} ${title} `, 'badge')]
      : [span(` ${index + 1}`, 'accent'), span(` ${title} `)],
  );
  if (lineCells(roomy) <= width) return roomy;
  return titles.flatMap((title, index) => [
    span(' '),
    ...(index === current ? [span(`${index + 1} ${title}`, 'badge')] : [span(`${index + 1}`, 'accent'), span(title)]),
  ]);
}
