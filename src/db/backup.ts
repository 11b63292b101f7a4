import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const KEPT_BACKUPS = 3;

export function backupDir(databasePath: string): string {
  return join(dirname(databasePath), 'backups');
}

/** The copies made before migrations, newest first. */
export function listBackups(databasePath: string): string[] {
  const dir = backupDir(databasePath);
  return (existsSync(dir) ? readdirSync(dir) : [])
    .filter((name) => /^schema-\d+\.db$/.test(name))
    .map((name) => join(dir, name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
}

/** The caller holds the database's write lock, so one name for the draft is enough. */
export function saveBackup(databasePath: string, version: number, content: Buffer): void {
  const dir = backupDir(databasePath);
  const draft = join(dir, 'draft');
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, content, { mode: 0o600, flush: true });
    renameSync(draft, join(dir, `schema-${version}.db`));
  } finally {
    rmSync(draft, { force: true });
  }
  for (const old of listBackups(databasePath).slice(KEPT_BACKUPS)) rmSync(old);
}
