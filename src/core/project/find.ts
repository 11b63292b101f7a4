import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname } from 'node:path';
import { BatonError } from '../../domain/errors.ts';
import { type Location, MAIN_WORKTREE } from '../../domain/location.ts';
import { locate } from '../../git/locate.ts';
import { folderStateDir, hasFolderStates, hasState } from './state-dir.ts';

function isTooWide(dir: string): boolean {
  return dir === dirname(dir) || (existsSync(homedir()) && dir === realpathSync.native(homedir()));
}

/** The nearest folder below `top` that baton already has state for. */
function findKnownFolder(dir: string, top: string | undefined): string | undefined {
  if (dir === top || isTooWide(dir) || !hasFolderStates()) return undefined;
  return hasState(folderStateDir(dir)) ? dir : findKnownFolder(dirname(dir), top);
}

export function findLocation(dir: string): Location {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new BatonError('bad_project', `${dir} is not a folder.`, 'Check the path.');
  }
  // A folder that was deleted under the shell still answers `stat`.
  if (statSync(dir).nlink === 0)
    throw new BatonError('bad_project', 'This folder has been deleted.', 'Change to one that exists.');
  const start = realpathSync.native(dir);
  if (isTooWide(start)) {
    throw new BatonError(
      'bad_project',
      `${start} is too wide to be a project.`,
      "Change to your project's folder, or pass -C DIR.",
    );
  }
  const found = locate(start);
  // A dotfiles repository in the home folder does not make everything under it one project.
  const repository = found && !isTooWide(found.root) ? found : undefined;
  // A `git init` further up does not take a folder's tasks away.
  const known = findKnownFolder(start, repository?.root);
  if (repository && !known) return repository;
  const root = known ?? start;
  return { name: basename(root), root, worktree: MAIN_WORKTREE };
}
