import { copyFileSync, existsSync, readFileSync, statSync, truncateSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { systemCode } from '../domain/errors.ts';
import { blankTask } from '../domain/task.ts';
import { now } from '../system/clock.ts';
import type { Database } from './connection.ts';

type Row = Record<string, unknown>;

/** Far more rows than one page holds. After so many unreadable ones in a row, the rest is given up. */
const MAX_SKIPPED_ROWS = 20_000;

function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB|ERROR|TOOBIG|NOMEM)/.test(systemCode(error));
}

/** Copies a database with its write-ahead log. */
export function copyDatabase(from: string, to: string): void {
  copyFileSync(from, to);
  if (existsSync(`${from}-wal`)) copyFileSync(`${from}-wal`, `${to}-wal`);
}

/** SQLite refuses a file that is shorter than its header says, but reads around pages of zeros. */
function padToHeader(path: string): void {
  const header = readFileSync(path);
  if (header.length < 100 || !header.toString('latin1', 0, 16).startsWith('SQLite format 3')) return;
  const size = header.readUInt16BE(16) * header.readUInt32BE(28);
  if (size > statSync(path).size) truncateSync(path, size);
}

/** Every row that can be read, stepping over damaged pages. */
function* readableRows(db: Database, table: string): Generator<Row> {
  for (let next = 0, skipped = 0; skipped < MAX_SKIPPED_ROWS; next++, skipped++) {
    try {
      const query = db.prepare<[number], Row>(`SELECT rowid AS _id, * FROM ${table} WHERE rowid >= ? ORDER BY rowid`);
      for (const { _id, ...row } of query.iterate(next)) {
        // A damaged page can lead backwards.
        if (Number(_id) < next) continue;
        [next, skipped] = [Number(_id), 0];
        yield row;
      }
      return;
    } catch (error) {
      if (!isDamage(error)) throw error;
    }
  }
}

/** A row outlives what it referred to: a lost task gets a stand-in, and an optional link is cut. */
function rowInserter(db: Database, table: string): (row: Row) => number {
  const links = db
    .prepare<[string], { parent: string; name: string }>(
      'SELECT "table" AS parent, "from" AS name FROM pragma_foreign_key_list(?)',
    )
    .all(table);
  const standIn = db.prepare(
    `INSERT OR IGNORE INTO tasks (id, title, status, objective, created_at, updated_at)
     VALUES (@id, 'Recovered task', @status, '', @createdAt, @createdAt)`,
  );
  return (row) => {
    try {
      for (const { parent, name } of links) {
        const id = row[name];
        if (typeof id !== 'number') continue;
        if (parent === 'tasks') standIn.run(blankTask(id, now()));
        else if (!db.prepare(`SELECT 1 FROM ${parent} WHERE rowid = ?`).get(id)) row[name] = null;
      }
      const names = Object.keys(row);
      return db
        .prepare(`INSERT OR IGNORE INTO ${table} (${names}) VALUES (${names.map((name) => `@${name}`)})`)
        .run(row).changes;
    } catch (error) {
      if (isDamage(error) || systemCode(error).startsWith('SQLITE_CONSTRAINT')) return 0;
      throw error;
    }
  };
}

/** Copies what can be read of `path`, a scratch file, into an empty database. Returns the number of rows. */
export function salvageRows(path: string, into: Database): number {
  padToHeader(path);
  const from = new Sqlite(path);
  // In the order of their creation, which puts each after those that it refers to.
  const tables = into
    .prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
    .pluck()
    .all();
  let count = 0;
  try {
    const present = from.prepare<[], string>('SELECT name FROM sqlite_schema').pluck().all();
    into.transaction(() => {
      for (const table of tables.filter((name) => present.includes(name))) {
        const insert = rowInserter(into, table);
        for (const row of readableRows(from, table)) count += insert(row);
      }
    })();
  } catch (error) {
    if (!isDamage(error)) throw error;
  } finally {
    from.close();
  }
  return count;
}

/** Whether another process has it open. That one would go on writing to a file that was replaced. */
export function isInUse(path: string): boolean {
  const db = new Sqlite(path, { timeout: 0, fileMustExist: true });
  try {
    db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
    return false;
  } catch (error) {
    return systemCode(error).startsWith('SQLITE_BUSY');
  } finally {
    db.close();
  }
}
