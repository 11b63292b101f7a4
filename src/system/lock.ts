import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { systemCode } from '../domain/errors.ts';

// Node has no flock. An exclusive SQLite transaction is a lock that the OS releases when its process dies.
// The holder must never open the file in any other way: closing any handle on it drops the lock.

export interface Lock {
  release(): void;
}

/** A probe holds the file for an instant, so a contender must be willing to wait. */
const CONTENDER_WAIT_MS = 250;

function unlessBusy(db: Sqlite.Database, sql: string): boolean {
  try {
    db.exec(sql);
    return true;
  } catch (error) {
    db.close();
    if (systemCode(error) === 'SQLITE_BUSY') return false;
    throw error;
  }
}

/** Undefined when someone else holds it. Keep the result: collecting it releases the lock. */
export function acquireLock(path: string): Lock | undefined {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const db = new Sqlite(path, { timeout: CONTENDER_WAIT_MS });
  return unlessBusy(db, 'BEGIN EXCLUSIVE') ? { release: () => void db.close() } : undefined;
}

export function isLocked(path: string): boolean {
  if (!existsSync(path)) return false;
  const db = new Sqlite(path, { readonly: true, timeout: 0 });
  const free = unlessBusy(db, 'PRAGMA schema_version');
  db.close();
  return !free;
}

const RETRY_MS = 15;

/** Waits for as long as it takes, without holding the event loop. Any number may hold it shared. */
export async function waitForLock(path: string, how: 'shared' | 'exclusive'): Promise<Lock> {
  for (;;) {
    // While it waits inside SQLite, an exclusive contender keeps new sharers out.
    const db = new Sqlite(path, { timeout: how === 'shared' ? 0 : CONTENDER_WAIT_MS });
    const held = unlessBusy(db, how === 'shared' ? 'BEGIN; PRAGMA schema_version' : 'BEGIN EXCLUSIVE');
    if (held) return { release: () => void db.close() };
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
