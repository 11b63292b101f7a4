import type { LogEvent, LogSummary, Skim } from '../../domain/log/events.ts';
import type { LogFile, Span } from './file.ts';
import { type Line, scanLines } from './lines.ts';
import { type Kind, NO_ROW, Outline } from './outline.ts';
import { isPauseDue, pause } from './pace.ts';

export type Visit = (event: LogEvent) => void;

/** The first pass sees every line, and should parse next to none. */
export interface Outliner {
  add(line: Line): void;
  /** Leaves the outline's tip on the live branch, and returns the Git branch that the log names last. */
  finish(): string | null;
}

/** The second pass sees chosen rows of the live branch, in order. */
export interface Interpreter {
  read(span: Span, kind: Kind): void;
  /** Nothing that follows belongs to what was read so far. */
  settle(): void;
}

export interface LogFormat {
  outliner(file: LogFile, outline: Outline): Outliner;
  interpreter(file: LogFile, visit: Visit): Interpreter;
}

/** Enough for a call and its result, and for the pair before them should the last have failed. */
const ROWS_FOR_LATEST = 4;

/** Reads in two passes, because only the end of a log tells which of its records are still live. */
export async function readEvents(file: LogFile, format: LogFormat, visit: Visit, skim?: Skim): Promise<LogSummary> {
  const outline = new Outline();
  const outliner = format.outliner(file, outline);
  await scanLines(file, (line) => outliner.add(line));
  const branch = outliner.finish();
  const interpreterFor = (receive: Visit): Interpreter => format.interpreter(file, receive);
  return { ...(await readOutline(outline, interpreterFor, visit, skim, file)), branch };
}

/** The second pass. A log that is not a file of lines makes its own outline, and has no `file`. */
export async function readOutline(
  outline: Outline,
  interpreterFor: (visit: Visit) => Interpreter,
  visit: Visit,
  skim?: Skim,
  file?: LogFile,
): Promise<Omit<LogSummary, 'branch'>> {
  const rows = outline.liveRows();
  const turnStarts: number[] = [];
  for (let place = 0; place < rows.length; place++) if (outline.isMessage(rows[place] ?? 0)) turnStarts.push(place);

  let receive = visit;
  const interpreter = interpreterFor((event) => {
    if (!skim || event.type !== 'tokens') receive(event);
  });
  const interpret = async (chosen: ArrayLike<number>, after?: (row: number) => void): Promise<void> => {
    for (let place = 0; place < chosen.length; place++) {
      const row = chosen[place] ?? 0;
      const kind = outline.kind(row);
      if (skim && kind === 'tokens') continue;
      const span = outline.span(row);
      if (file?.reach) await file.reach(span.offset);
      interpreter.read(span, kind);
      after?.(row);
      if (isPauseDue()) await pause();
    }
    interpreter.settle();
  };

  if (!skim || turnStarts.length <= skim.firstTurns + skim.lastTurns) await interpret(rows);
  else {
    const from = turnStarts[skim.firstTurns];
    const to = turnStarts[turnStarts.length - skim.lastTurns] ?? rows.length;
    await interpret(rows.subarray(0, from));
    const middle = chooseMiddle(outline, rows.subarray(from, to), skim.middleMessages);
    const latest = new Map<string, LogEvent>();
    receive = (event) => (event.type === 'user' ? visit(event) : latest.set(event.type, event));
    await interpret(middle.rows, (row) => {
      const event = latest.get(middle.lastOfType.get(row) ?? '');
      if (event) visit(event);
    });
    receive = visit;
    await interpret(rows.subarray(to));
  }
  return { turns: turnStarts.length, unrecognised: outline.sawUnknown && outline.last === NO_ROW };
}

/** The rows to read of those that a skim passes over, and the row after which each type's latest event is known. */
function chooseMiddle(
  outline: Outline,
  passed: Int32Array,
  messages: number,
): { rows: number[]; lastOfType: Map<number, LogEvent['type']> } {
  const wanted = { user: messages, plan: ROWS_FOR_LATEST, compaction: 1, limit: ROWS_FOR_LATEST };
  const lastRows = new Map<LogEvent['type'], number>();
  const rows: number[] = [];
  for (let place = passed.length - 1; place >= 0; place--) {
    const row = passed[place] ?? 0;
    const kind = outline.kind(row);
    if (kind === 'detail' || kind === 'result' || kind === 'tokens') continue;
    const type = kind === 'midTurn' ? 'user' : kind === 'planChange' ? 'plan' : kind;
    if (kind !== 'planChange' && wanted[type]-- <= 0) continue;
    if (!lastRows.has(type)) lastRows.set(type, row);
    rows.push(row);
  }
  return { rows: rows.reverse(), lastOfType: new Map([...lastRows].map(([type, row]) => [row, type])) };
}
