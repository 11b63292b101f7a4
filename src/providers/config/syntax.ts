/** The way to a value: keys, and positions in lists. */
export type Path = (string | number)[];
export type Range = [start: number, end: number];

/** Edits a file's text in place, so that comments and layout stay as they are. */
export interface Syntax {
  name: string;
  /** The text of a file with nothing in it. */
  empty: string;
  /** Throws a `Malformed`. */
  parse(text: string): unknown;
  /** Adds the value, with any containers that it needs, or replaces the one that is there. */
  set(text: string, path: Path, value: unknown): string;
  remove(text: string, path: Path): string;
}

/** Holds only the line, since a parser's own message may quote a key. */
export class Malformed extends Error {
  constructor(readonly line: number) {
    super(`line ${line}`);
  }
}

export function lineEnding(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

export function splice(text: string, [start, end]: Range, replacement = ''): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

/** `value`, inside the containers that `path` leads through. */
export function nest(path: Path, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}

/** Takes one item, and its comma, out of a bracketed list of items. */
export function removeItem(text: string, container: Range, items: Range[], index: number): string {
  const [previous, item, next] = [items[index - 1], items[index] as Range, items[index + 1]];
  if (previous) return splice(text, [previous[1], item[1]]);
  return splice(text, next ? [item[0], next[0]] : [container[0] + 1, container[1] - 1]);
}
