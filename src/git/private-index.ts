import {
  closeSync,
  existsSync,
  fstatSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** The index that remembers a worktree's last snapshot. It is a cache: without it, every file is read again. */
export function savedIndex(storeDir: string, worktree: string): string {
  return join(storeDir, 'indexes', worktree);
}

/**
 * Lends out a private copy of a worktree's index, and saves it if the work succeeds.
 * Git locks only the copy, so processes never wait for each other and a killed one blocks nobody.
 */
export async function withPrivateIndex<T>(
  storeDir: string,
  worktree: string,
  work: (index: string) => Promise<T>,
): Promise<T> {
  const saved = savedIndex(storeDir, worktree);
  const scratch = join(storeDir, 'scratch');
  removeAbandoned(scratch);
  const folder = mkdtempSync(join(scratch, 'index-'));
  const index = join(folder, 'index');
  try {
    const startSecond = Math.floor(statSync(folder).mtimeMs / 1000);
    if (existsSync(saved)) copyWithTime(saved, index);
    const result = await work(index);
    // Git rereads any file that is as new as the index. Dating it back catches edits made during the work.
    utimesSync(index, startSecond, startSecond);
    renameSync(index, saved);
    return result;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** One descriptor gives both bytes and time, since another process may replace the file at any moment. */
export function copyWithTime(from: string, to: string): void {
  const source = openSync(from, 'r');
  try {
    const { mtime } = fstatSync(source);
    writeFileSync(to, readFileSync(source));
    utimesSync(to, mtime, mtime);
  } finally {
    closeSync(source);
  }
}

/** What killed processes left behind only wastes space. */
function removeAbandoned(scratch: string): void {
  for (const name of readdirSync(scratch)) {
    const folder = join(scratch, name);
    const stats = statSync(folder, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) rmSync(folder, { recursive: true, force: true });
  }
}
