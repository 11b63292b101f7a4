import type { Conversation } from '../domain/session.ts';
import type { Database } from './connection.ts';

/** Makes this the session's current conversation. */
export function recordConversation(db: Database, sessionId: number, conversation: Conversation): void {
  db.prepare('DELETE FROM conversations WHERE session_id = ? AND native_id = ?').run(sessionId, conversation.nativeId);
  db.prepare('INSERT INTO conversations (session_id, native_id, log_path) VALUES (?, ?, ?)').run(
    sessionId,
    conversation.nativeId,
    conversation.logPath,
  );
}

/** Notes where the log turned out to be, or that there never was one. */
export function settleConversation(db: Database, sessionId: number, nativeId: string, logPath: string | null): void {
  db.prepare(
    `UPDATE conversations SET log_path = @logPath, unused = @logPath IS NULL
     WHERE session_id = @sessionId AND native_id = @nativeId`,
  ).run({ sessionId, nativeId, logPath });
}

/** Oldest first, so the last is the current one. Those that never had a turn are left out. */
export function selectConversations(db: Database, sessionId: number): Conversation[] {
  return db
    .prepare<[number], Conversation>(
      `SELECT native_id AS nativeId, log_path AS logPath FROM conversations
       WHERE session_id = ? AND NOT unused ORDER BY id`,
    )
    .all(sessionId);
}

export function selectLastConversation(
  db: Database,
  filter: { taskId: number; worktree: string; provider: string; except?: string[] },
): Conversation | undefined {
  return db
    .prepare<[object], Conversation>(
      `SELECT native_id AS nativeId, log_path AS logPath FROM conversations JOIN sessions ON sessions.id = session_id
       WHERE task_id = @taskId AND worktree = @worktree AND provider = @provider AND NOT unused
         AND native_id NOT IN (SELECT value FROM json_each(@except))
       ORDER BY conversations.id DESC LIMIT 1`,
    )
    .get({ ...filter, except: JSON.stringify(filter.except ?? []) });
}

/** Each once, the least recently used first. */
export function selectTaskConversations(
  db: Database,
  taskId: number,
): (Conversation & { provider: string; running: boolean })[] {
  return db
    .prepare<[number], Conversation & { provider: string; status: string }>(
      `SELECT max(conversations.id) AS latest, provider, status, native_id AS nativeId, log_path AS logPath
       FROM conversations JOIN sessions ON sessions.id = session_id
       WHERE task_id = ? AND NOT unused GROUP BY native_id ORDER BY latest`,
    )
    .all(taskId)
    .map(({ provider, status, nativeId, logPath }) => ({ provider, nativeId, logPath, running: status === 'running' }));
}

export function selectKnownIds(db: Database): string[] {
  return db.prepare<[], string>('SELECT native_id FROM conversations WHERE NOT unused').pluck().all();
}

/** The sessions that a conversation was part of, newest first. */
export function selectOwners(db: Database, nativeId: string): { sessionId: number; taskId: number }[] {
  return db
    .prepare<[string], { sessionId: number; taskId: number }>(
      `SELECT session_id AS sessionId, task_id AS taskId FROM conversations JOIN sessions ON sessions.id = session_id
       WHERE native_id = ? AND NOT unused ORDER BY session_id DESC`,
    )
    .all(nativeId);
}

export function ignoreConversation(db: Database, nativeId: string): void {
  db.prepare('INSERT OR IGNORE INTO ignored_conversations VALUES (?)').run(nativeId);
}

export function selectIgnoredIds(db: Database): string[] {
  return db.prepare<[], string>('SELECT native_id FROM ignored_conversations').pluck().all();
}

export function selectConversationTaskIds(db: Database): number[] {
  return db
    .prepare<[], number>('SELECT DISTINCT task_id FROM conversations JOIN sessions ON sessions.id = session_id')
    .pluck()
    .all();
}
