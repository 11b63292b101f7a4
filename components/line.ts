import { printable } from '../src/domain/text.ts';
import { cells, leading } from './cells.ts';
import type { Tone } from './theme.ts';

export interface Span {
  text: string;
  tone: Tone;
}

/** One row of the screen. All text reaches the terminal as spans, and `span` makes it harmless. */
export type Line = readonly Span[];

/** Rows that are made only when they come into view. An array will do. */
export interface Lines {
  length: number;
  slice(start: number, end: number): Line[];
}

export const BLANK: Line = [];

export function span(text: string, tone: Tone = 'plain'): Span {
  return { text: printable(text).replaceAll('\t', '    ').replaceAll('\n', ' '), tone };
}

export function spaces(width: number): Span {
  return { text: ' '.repeat(Math.max(0, width)), tone: 'plain' };
}

export function lineCells(line: Line): number {
  return line.reduce((sum, { text }) => sum + cells(text), 0);
}

export function lineText(line: Line): string {
  return line.map(({ text }) => text).join('');
}

export function inTone(line: Line, tone: Tone): Line {
  return [{ text: lineText(line), tone }];
}

function take(line: Line, width: number): { kept: Span[]; cut?: Span } {
  const kept: Span[] = [];
  let room = width;
  for (const each of line) {
    const text = leading(each.text, room);
    kept.push({ text, tone: each.tone });
    if (text.length < each.text.length) return { kept, cut: each };
    room -= cells(text);
  }
  return { kept };
}

/** At most `width` cells, with an ellipsis where it was cut. */
export function truncate(line: Line, width: number): Line {
  if (width <= 0) return BLANK;
  const { cut } = take(line, width);
  return cut ? [...take(line, width - 1).kept, { text: '…', tone: cut.tone }] : line;
}

/** Exactly `width` cells. */
export function fill(line: Line, width: number): Line {
  const kept = truncate(line, width);
  return [...kept, spaces(width - lineCells(kept))];
}

/** One part at each end of the row. The left one gives way. */
export function spread(left: Line, right: Line, width: number): Line {
  const taken = lineCells(right);
  return taken === 0 ? left : [...fill(left, width - taken - 1), spaces(1), ...right];
}

export function centre(line: Line, width: number): Line {
  return [spaces(Math.floor((width - lineCells(line)) / 2)), ...line];
}

/** Without its first `width` cells, for scrolling sideways. */
export function shift(line: Line, width: number): Line {
  let skip = width;
  return line.map(({ text, tone }) => {
    const gone = leading(text, skip);
    skip = gone.length < text.length ? 0 : skip - cells(gone);
    return { text: text.slice(gone.length), tone };
  });
}

/** Joins the parts that are not empty. */
export function joinLines(parts: readonly Line[], separator: Span = spaces(2)): Line {
  return parts.filter((part) => part.length > 0).flatMap((part, index) => (index ? [separator, ...part] : part));
}
