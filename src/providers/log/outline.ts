import type { Span } from './file.ts';

/** What a record is to a skim. */
export type Kind =
  | 'user'
  | 'midTurn'
  /** Only the latest of each of these three matters. A record that one depends on has the same kind. */
  | 'plan'
  | 'compaction'
  | 'limit'
  /** A change to a todo list, which means nothing without all earlier ones. */
  | 'planChange'
  /** A tool's result, which can often be told from its first bytes. */
  | 'result'
  | 'detail';

export const NO_ROW = -1;

/** Where the records that matter lie, and how they follow one another. It holds no text: some 30 bytes a row. */
export class Outline {
  readonly kinds: Kind[] = [];
  /** The row that the next one follows. Moving it back is a rewind. */
  tip = NO_ROW;
  /** Whether a record of no known shape was met. */
  sawUnknown = false;
  private readonly offsets: number[] = [];
  private readonly lengths: number[] = [];
  /** For each row that does not follow the one before it in the file, the row that it does follow. */
  private readonly forks = new Map<number, number>();

  get last(): number {
    return this.kinds.length - 1;
  }

  add({ offset, length }: Span, kind: Kind): number {
    const row = this.kinds.length;
    if (this.tip !== row - 1) this.forks.set(row, this.tip);
    this.offsets.push(offset);
    this.lengths.push(length);
    this.kinds.push(kind);
    this.tip = row;
    return row;
  }

  replace(row: number, { offset, length }: Span): void {
    this.offsets[row] = offset;
    this.lengths[row] = length;
  }

  span(row: number): Span {
    return { offset: this.offsets[row] ?? 0, length: this.lengths[row] ?? 0 };
  }

  before(row: number): number {
    return this.forks.get(row) ?? row - 1;
  }

  isMessage(row: number): boolean {
    const kind = this.kinds[row];
    return kind === 'user' || kind === 'midTurn';
  }

  /** The rows that lead to the tip, in order. */
  liveRows(): Int32Array {
    const rows = new Int32Array(this.tip + 1);
    let first = rows.length;
    for (let row = this.tip; row !== NO_ROW; row = this.before(row)) rows[--first] = row;
    return rows.subarray(first);
  }
}
