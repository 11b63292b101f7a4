import Sqlite from 'better-sqlite3';
import { BatonError } from '../domain/errors.ts';
import { MIGRATIONS, SCHEMA_VERSION } from './migrations.ts';

export type Database = Sqlite.Database;

export const DATABASE_FILE = 'state.db';

/** SQLite's way to say "no limit". */
export const ALL_ROWS = -1;

const BUSY_TIMEOUT_MS = 30_000;

function schemaVersion(db: Database): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  if (version > SCHEMA_VERSION) {
    throw new BatonError(
      'newer_schema',
      `A newer baton wrote this project's state (schema ${version}; this one reads up to ${SCHEMA_VERSION}).`,
      'Upgrade baton. Nothing was changed.',
    );
  }
  return version;
}

function migrate(db: Database): void {
  db.pragma('journal_mode = WAL');
  db.transaction(() => {
    // Read again under the lock: another process may have migrated meanwhile.
    for (const migration of MIGRATIONS.slice(schemaVersion(db))) db.exec(migration);
    db.pragma(`user_version = ${SCHEMA_VERSION}`);
  }).immediate();
}

/** Opens a database, creating or migrating it as needed. */
export function openDatabase(path: string): Database {
  const db = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  try {
    if (schemaVersion(db) < SCHEMA_VERSION) migrate(db);
    // In WAL mode anything less can lose an acknowledged write in a power cut.
    db.pragma('synchronous = FULL');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Changes whenever this or any other connection has written. */
export function changeCounter(db: Database): string {
  return `${db.pragma('data_version', { simple: true })}.${db.prepare('SELECT total_changes()').pluck().get()}`;
}

/** What SQLite finds wrong; empty for a sound database. */
export function findDamage(db: Database): string[] {
  const pages = db.prepare<[], string>('PRAGMA integrity_check(10)').pluck().all();
  const orphans = db.prepare<[], string>('PRAGMA foreign_key_check').pluck().all();
  return [
    ...pages.filter((line) => line !== 'ok'),
    ...[...new Set(orphans)].map((table) => `rows in ${table} refer to missing rows`),
  ];
}

export function countRows(db: Database, table: 'tasks' | 'sessions' | 'checkpoints' | 'handoffs'): number {
  return db.prepare(`SELECT count(*) FROM ${table}`).pluck().get() as number;
}
