import { readFileSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { BatonError, damagedDatabase } from '../domain/errors.ts';
import { saveBackup } from './backup.ts';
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

/** The backup and every step share one transaction, so a crash leaves the old schema or the new. */
function migrate(db: Database): void {
  db.pragma('journal_mode = WAL');
  db.transaction(() => {
    // Read again under the lock: another process may have migrated meanwhile.
    const version = schemaVersion(db);
    if (version === SCHEMA_VERSION) return;
    if (version > 0 && !db.memory) saveBackup(db.name, version, db.serialize());
    for (const migration of MIGRATIONS.slice(version)) db.exec(migration);
    db.pragma(`user_version = ${SCHEMA_VERSION}`);
  }).immediate();
}

function prepare(db: Database): Database {
  try {
    // In WAL mode anything less can lose an acknowledged write in a power cut.
    db.pragma('synchronous = FULL');
    if (schemaVersion(db) < SCHEMA_VERSION) migrate(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Opens a database, creating or migrating it as needed. */
export function openDatabase(path: string): Database {
  // SQLite would take an emptied file for a new database, and every task would seem never to have been.
  if (statSync(path, { throwIfNoEntry: false })?.size === 0) throw damagedDatabase('the file is empty');
  return prepare(new Sqlite(path, { timeout: BUSY_TIMEOUT_MS }));
}

/**
 * A copy in memory, for a full disk or a read-only folder, where SQLite cannot make the files that even a reader needs.
 * Undefined when the file alone is not the whole database.
 */
export function openCopyInMemory(path: string): Database | undefined {
  if (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) return undefined;
  // These two bytes of the header say that the file has a write-ahead log, which no database in memory can.
  return prepare(new Sqlite(readFileSync(path).fill(1, 18, 20)));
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
