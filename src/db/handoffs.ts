import type { DeliveryRoute, Handoff } from '../domain/handoff.ts';
import type { Database } from './connection.ts';

const SELECT = `SELECT handoffs.id, target.task_id AS taskId, source.id AS fromSessionId, source.provider AS fromProvider,
    target.id AS toSessionId, target.provider AS toProvider,
    CASE WHEN delivered_at IS NOT NULL THEN 'delivered' WHEN unserved_parts = 0 AND target.status != 'failed' THEN 'offered'
      WHEN target.status = 'running' THEN 'prepared' ELSE 'missed' END AS status,
    delivered_by AS deliveredBy, bytes, journal_position AS journalPosition, note, target.started_at AS createdAt,
    delivered_at AS deliveredAt
  FROM handoffs JOIN sessions target ON target.id = to_session_id
    LEFT JOIN sessions source ON source.id = from_session_id`;

export function insertHandoff(
  db: Database,
  handoff: Pick<Handoff, 'fromSessionId' | 'toSessionId' | 'bytes' | 'journalPosition' | 'note'>,
  parts: number,
): void {
  db.prepare(
    `INSERT INTO handoffs (from_session_id, to_session_id, bytes, journal_position, note, unserved_parts)
     VALUES (@fromSessionId, @toSessionId, @bytes, @journalPosition, @note, (1 << @parts) - 1)`,
  ).run({ ...handoff, parts });
}

export function selectHandoff(db: Database, id: number): Handoff | undefined {
  return db.prepare<[number], Handoff>(`${SELECT} WHERE handoffs.id = ?`).get(id);
}

export function selectHandoffTo(db: Database, sessionId: number): Handoff | undefined {
  return db.prepare<[number], Handoff>(`${SELECT} WHERE to_session_id = ?`).get(sessionId);
}

/** Newest first. */
export function selectHandoffs(db: Database, taskId: number | undefined, limit: number): Handoff[] {
  const where = taskId === undefined ? '' : 'WHERE target.task_id = @taskId';
  return db
    .prepare<[object], Handoff>(`${SELECT} ${where} ORDER BY handoffs.id DESC LIMIT @limit`)
    .all({ taskId, limit });
}

/** Parts count from 1. */
export function isPartUnserved(db: Database, sessionId: number, part: number): boolean {
  const sql = 'SELECT unserved_parts >> (? - 1) & 1 FROM handoffs WHERE to_session_id = ?';
  return db.prepare(sql).pluck().get(part, sessionId) === 1;
}

/** Returns whether that was the last part. */
export function markPartServed(db: Database, sessionId: number, part: number): boolean {
  const sql = `UPDATE handoffs SET unserved_parts = unserved_parts & ~(1 << (? - 1))
    WHERE to_session_id = ? RETURNING unserved_parts`;
  return db.prepare(sql).pluck().get(part, sessionId) === 0;
}

export function markDelivered(db: Database, sessionId: number, by: DeliveryRoute, at: string): void {
  db.prepare(
    `UPDATE handoffs SET delivered_by = ?, delivered_at = ?, unserved_parts = 0
     WHERE to_session_id = ? AND delivered_at IS NULL`,
  ).run(by, at, sessionId);
}
