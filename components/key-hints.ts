import { joinLines, type Line, lineCells, span } from './line.ts';

export interface KeyHint {
  key: string;
  label: string;
}

const hintLine = ({ key, label }: KeyHint): Line => [span(key, 'title'), span(` ${label}`)];

/** As many of the hints as fit, whole, and then those that are always shown. */
export function keyHints(hints: readonly KeyHint[], always: readonly KeyHint[], width: number): Line {
  const line = joinLines([...hints, ...always].map(hintLine));
  return lineCells(line) <= width || hints.length === 0 ? line : keyHints(hints.slice(0, -1), always, width);
}
