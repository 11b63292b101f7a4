import { type LogFile, readRecord, type Span } from './file.ts';
import { isPauseDue, pause } from './pace.ts';
import type { LogRecord } from './record.ts';

/** A line, undecoded. The scan reuses this object, and any slice of `text` keeps all of it in memory. */
export interface Line extends Span {
  /** Bytes as Latin-1, with the line from `start` on. Of a very long line, only the beginning is there. */
  text: string;
  start: number;
  /** No line feed ends it, so it may be half written. Its `text` is empty: only parsing can tell what it is. */
  open: boolean;
}

/** A string of this size is made and collected without leaving the processor's cache. */
const WINDOW = 32 * 1024;
const LINE_FEED = 0x0a;
const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** Visits each line until `visit` returns true. Only byte 0x0A ends a line. */
export async function scanLines(file: LogFile, visit: (line: Line) => unknown): Promise<void> {
  const line: Line = { text: '', start: 0, offset: 0, length: 0, open: false };
  for (let position = 0; ; ) {
    if (isPauseDue()) await pause();
    line.text = file.read(position, WINDOW).toString('latin1');
    if (!line.text) return;
    const first = position === 0 && line.text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
    const next = visitWindow(line, position, first, visit);
    if (next === undefined) return;
    if (next > first) {
      position += next;
      continue;
    }
    const { end, open } = await findLineEnd(file, position + line.text.length);
    Object.assign(line, { start: first, offset: position + first, length: end - position - first, open });
    if (open) line.text = '';
    if (visit(line) === true || open) return;
    position = end + 1;
  }
}

/** The first thing that `pick` makes of a record. A line is parsed only if it may hold `clue`. */
export async function findInLog<Found>(
  file: LogFile,
  clue: RegExp,
  pick: (record: LogRecord, span: Span) => Found | undefined,
): Promise<Found | undefined> {
  let found: Found | undefined;
  await scanLines(file, (line) => {
    const end = line.start + line.length;
    if (end <= line.text.length && !clue.test(line.text.slice(line.start, end))) return false;
    const record = readRecord(file, line);
    found = record && pick(record, line);
    return found !== undefined;
  });
  return found;
}

/** Returns where the first line that does not end in the window begins, or nothing if `visit` has seen enough. */
function visitWindow(line: Line, position: number, first: number, visit: (line: Line) => unknown): number | undefined {
  const { text } = line;
  let start = first;
  for (let end = text.indexOf('\n', start); end !== -1; end = text.indexOf('\n', start)) {
    line.start = start;
    line.offset = position + start;
    line.length = end - start;
    if (line.length > 1 && visit(line) === true) return undefined;
    start = end + 1;
  }
  return start;
}

async function findLineEnd(file: LogFile, from: number): Promise<{ end: number; open: boolean }> {
  for (let position = from; ; position += WINDOW) {
    const bytes = file.read(position, WINDOW);
    const end = bytes.indexOf(LINE_FEED);
    if (end !== -1) return { end: position + end, open: false };
    if (bytes.length < WINDOW) return { end: position + bytes.length, open: true };
    if (isPauseDue()) await pause();
  }
}

/** The inside of a JSON string, for building patterns. */
export const STRING_BODY = String.raw`[^"\\\n]*(?:\\.[^"\\\n]*)*`;

/** Tests a sticky pattern at the line's start, or at `from`. Afterwards its `lastIndex` is where the match ended. */
export function fits(pattern: RegExp, line: Line, from: number = line.start): boolean {
  pattern.lastIndex = from;
  return pattern.test(line.text);
}

export function capture(pattern: RegExp, line: Line, from: number = line.start): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(line.text);
}

/** Whether the line is known not to hold `word`. Of a very long one that cannot be said. */
export function lacks(line: Line, word: string): boolean {
  const end = line.start + line.length;
  return end <= line.text.length && !line.text.slice(line.start, end).includes(word);
}

/** A pattern that fits only where it is tried. */
export function sticky(source: string): RegExp {
  return new RegExp(source, 'y');
}

/** A piece of a line's text that can be kept without keeping the rest: joining makes V8 copy it. */
export function detach(piece: string): string {
  return ` ${piece}`.slice(1);
}
