import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { backupDir, listBackups } from '../../db/backup.ts';
import { DATABASE_FILE, openDatabase } from '../../db/connection.ts';
import { copyDatabase, isInUse, salvageRows } from '../../db/salvage.ts';
import { BatonError } from '../../domain/errors.ts';
import { copyStore } from '../../git/copy-store.ts';
import type { Project } from '../project/project.ts';

export interface DatabaseRepair {
  /** Where the damaged file is kept. */
  keptAt: string;
  /** Where the snapshots are kept as they were; null when there were none. */
  snapshotsKeptAt: string | null;
  rows: number;
  /** The backup that the rows came from, when the damaged file gave none. */
  backup: string | null;
}

/** Builds a new database from every row that can still be read, and swaps it in. */
export function repairDatabase(project: Project): DatabaseRepair {
  const path = project.databasePath;
  project.close();
  mkdirSync(backupDir(path), { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(backupDir(path), 'damaged-'));
  const keptAt = join(folder, DATABASE_FILE);
  const work = join(folder, 'work');
  try {
    // Copied first, since even opening a damaged file can make SQLite drop its log.
    copyDatabase(path, keptAt);
    if (isInUse(path)) {
      const hint = 'Close the dashboard and any agent in this project, then try again.';
      throw new BatonError('worktree_held', 'Another baton has the database open.', hint);
    }
    mkdirSync(work);
    const repaired = openDatabase(join(work, DATABASE_FILE));
    const salvage = (source: string, name: string): number => {
      copyDatabase(source, join(work, name));
      return salvageRows(join(work, name), repaired);
    };
    let rows = salvage(keptAt, 'damaged');
    const backup = (rows === 0 && listBackups(path)[0]) || null;
    if (backup) rows = salvage(backup, 'backup');
    repaired.close();
    // Nothing tells which checkpoints lost their rows, and the next prune deletes whatever no row points to.
    const snapshots = join(folder, 'snapshots');
    const snapshotsKeptAt = copyStore(project.storeDir, snapshots) ? snapshots : null;
    for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true });
    renameSync(join(work, DATABASE_FILE), path);
    return { keptAt, snapshotsKeptAt, rows, backup };
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
