import { printable } from '../src/domain/text.ts';
import { leading } from './cells.ts';
import { type Line, lineCells, spaces, span, truncate } from './line.ts';
import type { Tone } from './theme.ts';

export interface WrapOptions {
  tone?: Tone;
  /** Goes before the first row. The other rows are indented to match. */
  lead?: Line;
  maxRows?: number;
}

/** Breaks text into rows of at most `width` cells, between words where it can. */
export function wrap(text: string, width: number, options: WrapOptions = {}): Line[] {
  const { tone = 'plain', lead = [], maxRows = Number.POSITIVE_INFINITY } = options;
  const indent = spaces(lineCells(lead));
  const lines: Line[] = [];
  for (const row of rows(text, Math.max(2, width - indent.text.length))) {
    if (lines.length === maxRows) {
      return [...lines.slice(0, -1), truncate([...(lines.at(-1) ?? []), span('…', tone)], width)];
    }
    lines.push([...(lines.length === 0 ? lead : [indent]), { text: row, tone }]);
  }
  return lines;
}

function* rows(text: string, width: number): Generator<string> {
  for (let rest of printable(text).replaceAll('\t', '    ').split('\n')) {
    do {
      const fits = leading(rest, width) || rest.slice(0, 1);
      const gap = fits.length < rest.length ? rest.slice(0, fits.length + 1).lastIndexOf(' ') : -1;
      const betweenWords = gap > fits.length / 3;
      yield betweenWords ? rest.slice(0, gap) : fits;
      rest = rest.slice(betweenWords ? gap + 1 : fits.length);
    } while (rest !== '');
  }
}
