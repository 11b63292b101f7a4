import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Conversation } from '../../domain/session.ts';
import { pathInDatabase } from '../log/location.ts';
import { providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';

export type Database = Sqlite.Database;

const BUSY_TIMEOUT_MS = 1000;

export function dataFolder(env: Env): string {
  return join(providerHome(env, 'XDG_DATA_HOME', '.local/share'), 'opencode');
}

export function databaseFile(env: Env): string {
  return resolve(dataFolder(env), env.OPENCODE_DB || 'opencode.db');
}

/** The file also holds credentials. Nothing may query a table other than `session`, `message` and `part`. */
export function openDatabase(file: string): Database {
  return new Sqlite(file, { readonly: true, fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
}

/** Undefined when the database is damaged, locked or laid out otherwise. */
export function queryDatabase<Result>(file: string, query: (db: Database) => Result): Result | undefined {
  let db: Database | undefined;
  try {
    db = openDatabase(file);
    return query(db);
  } catch (error) {
    if (error instanceof Sqlite.SqliteError) return undefined;
    throw error;
  } finally {
    db?.close();
  }
}

/** A conversation in a database that cannot be read is not gone: reading it will say what is wrong. */
export function findLog({ nativeId }: Conversation, env: Env): string | undefined {
  const file = databaseFile(env);
  if (!existsSync(file)) return undefined;
  const isGone = queryDatabase(file, (db) => !db.prepare('SELECT 1 FROM message WHERE session_id = ?').get(nativeId));
  return isGone ? undefined : pathInDatabase(file, nativeId);
}
