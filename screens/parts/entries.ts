import { BLANK, type Line, type Span, spaces, span } from '../../components/line.ts';
import { meter } from '../../components/meter.ts';
import { clamp } from '../../components/scroll.ts';
import type { Tone } from '../../components/theme.ts';
import { wrap } from '../../components/wrap.ts';
import { type Entry, type EntryKind, type Progress, USER } from '../../src/domain/journal.ts';
import { clip, oneLine } from '../../src/domain/text.ts';
import { heading } from './labels.ts';

const KINDS: Record<EntryKind, { glyph: string; tone: Tone; word: string }> = {
  requirement: { glyph: '•', tone: 'accent', word: 'required' },
  constraint: { glyph: '§', tone: 'warning', word: 'rule' },
  step: { glyph: '·', tone: 'plain', word: 'planned' },
  work: { glyph: '▸', tone: 'accent', word: 'working' },
  decision: { glyph: '»', tone: 'agent', word: 'decided' },
  rejected: { glyph: '×', tone: 'bad', word: 'rejected' },
  issue: { glyph: '!', tone: 'warning', word: 'issue' },
  file: { glyph: '→', tone: 'accent', word: 'to read' },
  note: { glyph: '•', tone: 'muted', word: 'noted' },
  test: { glyph: '•', tone: 'muted', word: 'reported' },
  done: { glyph: '✓', tone: 'good', word: 'done' },
  resolved: { glyph: '-', tone: 'muted', word: 'resolved' },
  restore: { glyph: '←', tone: 'warning', word: 'restored' },
  revision: { glyph: '~', tone: 'muted', word: 'edited' },
};

export function entryMark(kind: EntryKind): Span {
  return span(`${KINDS[kind].glyph} `, KINDS[kind].tone);
}

/** The start of an entry, for a row or a menu. */
export function entryStart({ kind, text, reason }: Entry): string {
  if (kind === 'revision') return `the ${reason === 'doneWhen' ? 'done-when' : reason}`;
  return oneLine(clip(text, 400)) || 'on nothing now';
}

/** "» decided  hashes in SQLite", on one row. */
export function entryLine(entry: Entry): Line {
  return [entryMark(entry.kind), span(KINDS[entry.kind].word.padEnd(9), 'muted'), span(entryStart(entry))];
}

/** All of an entry, with its reason and, unless it is the user's, its author. */
export function entryLines({ kind, text, reason, author }: Entry, width: number): Line[] {
  const lines = wrap(text, width, { lead: [entryMark(kind)], tone: kind === 'done' ? 'muted' : 'plain' });
  const remark = [reason, author !== USER && kind !== 'step' && kind !== 'done' && `— ${author}`].filter(Boolean);
  return remark.length > 0 ? lines.concat(wrap(remark.join(' '), width, { lead: [spaces(2)], tone: 'muted' })) : lines;
}

/** A heading and its rows, after a blank one. Nothing when there are no rows. */
export function section(title: string, lines: readonly Line[], amount?: number): Line[] {
  return lines.length > 0 ? [BLANK, heading(title, amount), ...lines] : [];
}

export function progressLines({ done, remaining }: Progress, width: number): Line[] {
  const total = done.length + remaining.length;
  const tally = ` ${done.length} of ${total} done`;
  return total > 0 ? [[...meter(done.length, total, clamp(width - tally.length, 4, 40)), span(tally)]] : [];
}

/** The done steps and then the planned ones, with the one being worked on marked. */
export function steps({ done, remaining, work }: Progress): Entry[] {
  return [...done, ...remaining.map((step): Entry => (step.text === work?.text ? { ...step, kind: 'work' } : step))];
}
