import type { Diff } from '../src/domain/repo.ts';
import { BLANK, type Line, type Lines, span } from './line.ts';

export interface DiffLines extends Lines {
  added: number;
  removed: number;
}

type Kind = 'file' | 'meta' | 'hunk' | 'added' | 'removed' | 'context' | 'text';

interface DiffRow {
  kind: Kind;
  text: string;
  /** In the new file; for a removed line, in the old one. */
  number?: number;
}

const HUNK = /^@@+ -(\d+)\S* (?:-\S+ )*\+(\d+)/;
/** The file's heading says all that these do. */
const NOISE = /^(index |--- |\+\+\+ )/;
/** A minified file is one endless line, and nobody scrolls that far. */
const LONGEST_ROW = 2000;

/** A unified diff with line numbers. Only the rows in view are coloured. */
export function diffLines(diff: Diff): DiffLines {
  const rows = parse(diff.text);
  if (diff.truncated) rows.push({ kind: 'meta', text: '… The rest is too long to show.' });
  const digits = String(rows.reduce((most, { number = 0 }) => Math.max(most, number), 0)).length;
  const howMany = (kind: Kind): number => rows.reduce((sum, row) => sum + (row.kind === kind ? 1 : 0), 0);
  return {
    length: rows.length,
    added: howMany('added'),
    removed: howMany('removed'),
    slice: (start, end) => rows.slice(start, end).map((row) => rowLine(row, digits)),
  };
}

function parse(diff: string): DiffRow[] {
  const rows: DiffRow[] = [];
  let place: 'preamble' | 'header' | 'hunk' = 'preamble';
  let before = 0;
  let after = 0;
  for (const text of diff ? diff.replace(/\n$/, '').split('\n') : []) {
    const hunk = text.startsWith('@@') ? HUNK.exec(text) : null;
    if (text.startsWith('diff --')) {
      if (rows.at(-1)?.text) rows.push({ kind: 'text', text: '' });
      rows.push({ kind: 'file', text: fileName(text) });
      place = 'header';
    } else if (hunk) {
      [before, after] = [Number(hunk[1]), Number(hunk[2])];
      rows.push({ kind: 'hunk', text });
      place = 'hunk';
    } else if (place === 'preamble') rows.push({ kind: 'text', text });
    else if (place === 'header' || text.startsWith('\\')) {
      if (!NOISE.test(text)) rows.push({ kind: 'meta', text });
    } else if (text.startsWith('+')) rows.push({ kind: 'added', text, number: after++ });
    else if (text.startsWith('-')) rows.push({ kind: 'removed', text, number: before++ });
    else {
      rows.push({ kind: 'context', text, number: after++ });
      before++;
    }
  }
  return rows;
}

function fileName(header: string): string {
  const same = /^diff --git "?a\/(.+) "?b\/\1$/.exec(header)?.[1]?.replace(/"$/, '');
  return same ?? header.replace(/^diff --\S+ (a\/)?/, '').replace(' b/', ' → ');
}

const TONES = {
  added: 'good',
  removed: 'bad',
  context: 'plain',
  hunk: 'accent',
  meta: 'muted',
  text: 'plain',
} as const;

function rowLine({ kind, text, number }: DiffRow, digits: number): Line {
  if (kind === 'file') return [span('▌', 'accent'), span(text, 'strong')];
  if (text === '') return BLANK;
  const content = span(text.slice(0, LONGEST_ROW).replace(/\r$/, ''), TONES[kind]);
  return number === undefined ? [content] : [span(`${String(number).padStart(digits)} `, 'muted'), content];
}
