import type { Line } from './line.ts';

/** Finds any of the query's words, in any letter case. A longer word wins over its own beginning. */
export function wordsPattern(query: string): RegExp {
  const words = query
    .normalize()
    .trim()
    .split(/\s+/)
    .sort((one, other) => other.length - one.length);
  return new RegExp(`(${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})`, 'i');
}

export function markMatches(line: Line, words: RegExp): Line {
  return line.flatMap(({ text, tone }) =>
    text.split(words).map((part, index) => ({ text: part, tone: index % 2 === 1 ? 'match' : tone })),
  );
}
