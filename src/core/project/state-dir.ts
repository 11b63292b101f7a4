import { cpSync, existsSync, linkSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { DATABASE_FILE, openDatabase } from '../../db/connection.ts';
import { copyIfUnused } from '../../db/relocate.ts';
import type { Location } from '../../domain/location.ts';
import { userStateDir } from '../../system/user-dirs.ts';

export function hasState(stateDir: string): boolean {
  return existsSync(join(stateDir, DATABASE_FILE));
}

export function hasFolderStates(): boolean {
  return existsSync(join(userStateDir(), 'folders'));
}

export function folderStateDir(root: string): string {
  // Loaded here, since a repository with state never needs it.
  const { createHash } = process.getBuiltinModule('node:crypto');
  return join(userStateDir(), 'folders', createHash('sha256').update(root).digest('hex').slice(0, 24));
}

function properStateDir({ root, git }: Location): string {
  return git ? join(git.commonDir, 'baton') : folderStateDir(root);
}

/** Where the state is now: after a `git init`, still where the plain folder had it. */
export function findStateDir(location: Location): string {
  const proper = properStateDir(location);
  if (!location.git || hasState(proper) || !hasFolderStates() || basename(location.git.commonDir) !== '.git')
    return proper;
  const beforeGit = folderStateDir(dirname(location.git.commonDir));
  return hasState(beforeGit) ? beforeGit : proper;
}

/** Builds a state folder aside, so that other processes see all of it or none. */
function withDraft(stateDir: string, build: (draft: string) => void): void {
  mkdirSync(dirname(stateDir), { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(`${stateDir}-`);
  try {
    build(draft);
  } catch (error) {
    // Another process got there first.
    if (!hasState(stateDir)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function hasLaunches(stateDir: string): boolean {
  const launches = join(stateDir, 'launches');
  return existsSync(launches) && readdirSync(launches).length > 0;
}

/** Creates the state, or moves it into the repository after a `git init`. */
export function settleStateDir(location: Location): void {
  const proper = properStateDir(location);
  const current = findStateDir(location);
  if (current !== proper) {
    // An agent that outlived its baton has these paths, though nobody has the database open.
    if (hasLaunches(current)) return;
    withDraft(proper, (draft) =>
      copyIfUnused(join(current, DATABASE_FILE), join(draft, DATABASE_FILE), () => {
        cpSync(current, draft, {
          recursive: true,
          preserveTimestamps: true,
          filter: (path) => !path.startsWith(join(current, DATABASE_FILE)),
        });
        renameSync(draft, proper);
        rmSync(current, { recursive: true });
      }),
    );
  } else if (!hasState(proper)) {
    withDraft(proper, (draft) => {
      openDatabase(join(draft, DATABASE_FILE)).close();
      // Unlike a rename, a link never replaces a database that another process has just made.
      if (existsSync(proper)) linkSync(join(draft, DATABASE_FILE), join(proper, DATABASE_FILE));
      else renameSync(draft, proper);
    });
  }
}
