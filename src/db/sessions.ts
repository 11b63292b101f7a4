import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Session } from '../domain/session.ts';
import type { Database } from './connection.ts';

const SELECT = `SELECT id, task_id AS taskId, worktree, provider, status, pid, started_at AS startedAt,
  ended_at AS endedAt, exit_code AS exitCode, signal, limit_kind AS limitKind FROM sessions`;

/** The folder outlasts a repair, which replaces the file. The device is left out, since a reboot can renumber it. */
export function folderInode(databasePath: string): string {
  return String(statSync(dirname(databasePath), { bigint: true }).ino);
}

export function insertSession(
  db: Database,
  session: Pick<Session, 'taskId' | 'worktree' | 'provider' | 'status' | 'startedAt'> & { binding: string | null },
  processGroup: number | null = null,
): Session {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO sessions (task_id, worktree, provider, binding, status, started_at, origin, origin_inode,
         process_group, unsettled)
       VALUES (@taskId, @worktree, @provider, @binding, @status, @startedAt, @origin, @inode, @processGroup,
         @status = 'running')`,
    )
    .run({ ...session, processGroup, origin: db.name, inode: folderInode(db.name) });
  return selectSession(db, Number(lastInsertRowid)) as Session;
}

export function saveSession(db: Database, session: Session): void {
  db.prepare(
    `UPDATE sessions SET status = @status, pid = @pid, ended_at = @endedAt, exit_code = @exitCode, signal = @signal,
       limit_kind = @limitKind
     WHERE id = @id`,
  ).run(session);
}

export function selectSession(db: Database, id: number): Session | undefined {
  return db.prepare<[number], Session>(`${SELECT} WHERE id = ?`).get(id);
}

export function selectBoundSession(db: Database, binding: string): Session | undefined {
  return db.prepare<[string], Session>(`${SELECT} WHERE binding = ?`).get(binding);
}

/** The session that nobody has seen end. Its provider may be long gone. */
export function selectOpenSession(db: Database, worktree: string): Session | undefined {
  return db.prepare<[string], Session>(`${SELECT} WHERE worktree = ? AND status = 'running'`).get(worktree);
}

/** Those of every worktree that still lack their last checkpoint. */
export function selectUnsettledSessions(db: Database): Session[] {
  return db.prepare<[], Session>(`${SELECT} WHERE unsettled`).all();
}

export function settleSession(db: Database, id: number): void {
  db.prepare('UPDATE sessions SET unsettled = 0 WHERE id = ?').run(id);
}

/** The path of the database that it was recorded in. */
export function selectOrigin(db: Database, id: number): string | null {
  return db.prepare<[number], string | null>('SELECT origin FROM sessions WHERE id = ?').pluck().get(id) ?? null;
}

export function selectOriginInode(db: Database, id: number): string | null {
  return db.prepare<[number], string | null>('SELECT origin_inode FROM sessions WHERE id = ?').pluck().get(id) ?? null;
}

export function selectProcessGroup(db: Database, id: number): number | null {
  return db.prepare<[number], number | null>('SELECT process_group FROM sessions WHERE id = ?').pluck().get(id) ?? null;
}

/** Newest first. */
export function selectSessions(db: Database, taskId: number | undefined, limit: number): Session[] {
  const where = taskId === undefined ? '' : 'WHERE task_id = @taskId';
  return db.prepare<[object], Session>(`${SELECT} ${where} ORDER BY id DESC LIMIT @limit`).all({ taskId, limit });
}

/** The last session whose provider really started. */
export function selectLastSession(db: Database, taskId: number): Session | undefined {
  return db
    .prepare<[number], Session>(`${SELECT} WHERE task_id = ? AND status <> 'failed' ORDER BY id DESC LIMIT 1`)
    .get(taskId);
}

/** When a session last began here, or a task was last closed. */
export function selectLastActivity(db: Database, worktree: string): string | undefined {
  const sql = `SELECT max(at) FROM (SELECT started_at AS at FROM sessions WHERE worktree = ?
    UNION ALL SELECT updated_at FROM tasks WHERE status IN ('completed', 'cancelled')
      AND id NOT IN (SELECT task_id FROM sessions WHERE worktree <> ?))`;
  return db.prepare<[string, string], string | null>(sql).pluck().get(worktree, worktree) ?? undefined;
}
