import type { Transfer } from '../domain/transfer/parcel.ts';
import type { Database } from './connection.ts';

type Row = Pick<Transfer, 'uid' | 'direction'> & Record<'follows' | 'carried' | 'replaced', string>;

/** A parcel is recorded once, however often it comes in. */
export function insertTransfer(db: Database, taskId: number, transfer: Transfer): void {
  const { uid, direction, follows, carried, replaced } = transfer;
  db.prepare(
    'INSERT OR IGNORE INTO transfers (task_id, uid, direction, follows, carried, replaced) VALUES (?, ?, ?, ?, ?, ?)',
  ).run(taskId, uid, direction, ...[follows, [...carried], [...replaced]].map((list) => JSON.stringify(list)));
}

/** Oldest first. */
export function selectTransfers(db: Database, taskId: number): Transfer[] {
  return db
    .prepare<[number], Row>(
      'SELECT uid, direction, follows, carried, replaced FROM transfers WHERE task_id = ? ORDER BY id',
    )
    .all(taskId)
    .map((row) => ({
      ...row,
      follows: JSON.parse(row.follows),
      carried: new Map(JSON.parse(row.carried)),
      replaced: new Map(JSON.parse(row.replaced)),
    }));
}

export function insertTaskUid(db: Database, taskId: number, uid: string): void {
  db.prepare('INSERT INTO imported_tasks (task_id, uid) VALUES (?, ?)').run(taskId, uid);
}

export function insertEntryUid(db: Database, entryId: number, uid: string): void {
  db.prepare('INSERT INTO imported_entries (entry_id, uid) VALUES (?, ?)').run(entryId, uid);
}

/** Every task. `uid` is null for one that began here. */
export function selectTaskOrigins(db: Database): { id: number; createdAt: string; uid: string | null }[] {
  return db
    .prepare<[], { id: number; createdAt: string; uid: string | null }>(
      'SELECT id, created_at AS createdAt, uid FROM tasks LEFT JOIN imported_tasks ON task_id = id',
    )
    .all();
}

/** Of a task's imported entries, by id. */
export function selectEntryUids(db: Database, taskId: number): Map<number, string> {
  const query = 'SELECT id, uid FROM entries JOIN imported_entries ON entry_id = id WHERE task_id = ?';
  return new Map(db.prepare<[number], [number, string]>(query).raw().all(taskId));
}
