import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { MIGRATIONS } from '../../src/db/migrations.ts';

export const FIRST_SCHEMA_DECISION = 'Decided under the first schema';

/** The state that a baton of the first schema leaves when it is killed during a session. */
export function writeFirstSchema(stateDir: string): string {
  mkdirSync(stateDir, { recursive: true, mode: 0o700 });
  const db = new Sqlite(join(stateDir, 'state.db'));
  const at = "'2026-01-01T00:00:00.000Z'";
  db.pragma('journal_mode = WAL');
  db.exec(`${MIGRATIONS[0]}
    PRAGMA user_version = 1;
    INSERT INTO tasks (title, status, created_at, updated_at, objective) VALUES ('Old task', 'in_progress', ${at}, ${at}, '');
    INSERT INTO active_tasks VALUES ('main', 1);
    INSERT INTO sessions (task_id, worktree, provider, status, started_at) VALUES (1, 'main', 'codex', 'running', ${at});
    INSERT INTO entries (task_id, kind, author, created_at, text) VALUES (1, 'decision', 'user', ${at}, '${FIRST_SCHEMA_DECISION}');
  `);
  db.close();
  return db.name;
}
