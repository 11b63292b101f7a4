import type { Span } from './file.ts';

/** What a record can be to a skim. */
const KINDS = [
  'detail',
  // A tool's result, which can often be told from its first bytes.
  'result',
  // Nothing but a token count.
  'tokens',
  'user',
  'midTurn',
  // Only the latest of each of these three matters. A record that one depends on has the same kind.
  'plan',
  'compaction',
  'limit',
  // A change to a todo list, which means nothing without all earlier ones.
  'planChange',
] as const;

export type Kind = (typeof KINDS)[number];

export const NO_ROW = -1;

/** Rows are kept in pages, since one array would be copied again and again as it grew. */
const PAGE_ROWS = 8192;

/** Where the records that matter lie, and how they follow one another. It holds no text: 16 bytes a row. */
export class Outline {
  /** The row that was added last. */
  last = NO_ROW;
  /** The row that the next one follows. Moving it back is a rewind. */
  tip = NO_ROW;
  /** Whether a record of no known shape was met. */
  sawUnknown = false;
  /** Two numbers a row: its offset, and its length and kind in one. */
  private readonly pages: Float64Array[] = [];
  /** For each row that does not follow the one before it in the file, the row that it does follow. */
  private readonly forks = new Map<number, number>();

  add(span: Span, kind: Kind): number {
    const row = this.last + 1;
    if (this.tip !== this.last) this.forks.set(row, this.tip);
    if (row % PAGE_ROWS === 0) this.pages.push(new Float64Array(2 * PAGE_ROWS));
    this.replace(row, span, kind);
    this.tip = row;
    this.last = row;
    return row;
  }

  replace(row: number, span: Span, kind: Kind): void {
    const page = this.pages[Math.floor(row / PAGE_ROWS)];
    if (!page) return;
    page[2 * (row % PAGE_ROWS)] = span.offset;
    page[2 * (row % PAGE_ROWS) + 1] = span.length * KINDS.length + KINDS.indexOf(kind);
  }

  span(row: number): Span {
    return { offset: this.cell(row, 0), length: Math.floor(this.cell(row, 1) / KINDS.length) };
  }

  kind(row: number): Kind {
    return KINDS[this.cell(row, 1) % KINDS.length] ?? 'detail';
  }

  before(row: number): number {
    return this.forks.get(row) ?? row - 1;
  }

  isMessage(row: number): boolean {
    const kind = this.kind(row);
    return kind === 'user' || kind === 'midTurn';
  }

  /** The rows that lead to the tip, in order. */
  liveRows(): Int32Array {
    const rows = new Int32Array(this.tip + 1);
    let first = rows.length;
    for (let row = this.tip; row !== NO_ROW; row = this.before(row)) rows[--first] = row;
    return rows.subarray(first);
  }

  private cell(row: number, column: number): number {
    return this.pages[Math.floor(row / PAGE_ROWS)]?.[2 * (row % PAGE_ROWS) + column] ?? 0;
  }
}
