import Sqlite from 'better-sqlite3';
import { systemCode } from '../domain/errors.ts';
import { openDatabase } from './connection.ts';

/**
 * Copies a database that nobody else has open, then runs `finish` while still keeping everyone out.
 * Does nothing when it is in use: a writer there would carry on in the old file.
 */
export function copyIfUnused(from: string, to: string, finish: () => void): void {
  const db = new Sqlite(from, { timeout: 0, fileMustExist: true });
  try {
    db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
    db.prepare('VACUUM INTO ?').run(to);
    const copy = openDatabase(to);
    copy.pragma('journal_mode = WAL');
    copy.close();
    finish();
  } catch (error) {
    if (!systemCode(error).startsWith('SQLITE_BUSY')) throw error;
  } finally {
    db.close();
  }
}
