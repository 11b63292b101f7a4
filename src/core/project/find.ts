import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname } from 'node:path';
import { BatonError } from '../../domain/errors.ts';
import { type Location, MAIN_WORKTREE } from '../../domain/location.ts';
import { locate } from '../../git/locate.ts';
import { folderStateDir, hasState } from './state-dir.ts';

function isTooWide(dir: string): boolean {
  return dir === dirname(dir) || (existsSync(homedir()) && dir === realpathSync.native(homedir()));
}

/** The nearest folder that baton already has state for. */
function findKnownFolder(dir: string): string | undefined {
  if (isTooWide(dir)) return undefined;
  return hasState(folderStateDir(dir)) ? dir : findKnownFolder(dirname(dir));
}

export function findLocation(dir: string): Location {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new BatonError('bad_project', `${dir} is not a folder.`, 'Check the path.');
  }
  const start = realpathSync.native(dir);
  if (isTooWide(start)) {
    throw new BatonError(
      'bad_project',
      `${start} is too wide to be a project.`,
      "Change to your project's folder, or pass -C DIR.",
    );
  }
  const repository = locate(start);
  // A dotfiles repository in the home folder does not make everything under it one project.
  if (repository && !isTooWide(repository.root)) return repository;
  const root = findKnownFolder(start) ?? start;
  return { name: basename(root), root, worktree: MAIN_WORKTREE };
}
