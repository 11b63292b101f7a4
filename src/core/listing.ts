import { ALL_ROWS } from '../db/connection.ts';
import { BatonError } from '../domain/errors.ts';

export interface ListOptions {
  /** Absent for every row. */
  limit?: number;
  /** Absent for the whole project. */
  taskId?: number;
}

export function rowLimit({ limit }: ListOptions): number {
  return limit ?? ALL_ROWS;
}

export function found<Row>(row: Row | undefined, noun: 'task' | 'session' | 'checkpoint' | 'handoff', id: number): Row {
  if (row !== undefined) return row;
  throw new BatonError('not_found', `There is no ${noun} ${id}.`, `\`baton ${noun} list\` shows them.`);
}
