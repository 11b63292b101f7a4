import type { Entry } from '../domain/journal.ts';
import type { Database } from './connection.ts';

export function insertEntry(db: Database, entry: Omit<Entry, 'id'>): Entry {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO entries (task_id, kind, text, reason, closes, author, session_id, created_at)
       VALUES (@taskId, @kind, @text, @reason, @closes, @author, @sessionId, @createdAt)`,
    )
    .run(entry);
  return { id: Number(lastInsertRowid), ...entry };
}

/** Oldest first. */
export function selectJournal(db: Database, taskId: number): Entry[] {
  return db
    .prepare<[number], Entry>(
      `SELECT id, task_id AS taskId, kind, text, reason, closes, author, session_id AS sessionId,
         created_at AS createdAt FROM entries WHERE task_id = ? ORDER BY id`,
    )
    .all(taskId);
}

export function selectJournalPosition(db: Database, taskId: number): number {
  return db.prepare('SELECT coalesce(max(id), 0) FROM entries WHERE task_id = ?').pluck().get(taskId) as number;
}
