import { type FSWatcher, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemCode } from '../../domain/errors.ts';
import type { RepoStatus } from '../../domain/repo.ts';
import { readGit, splitRecords } from '../../git/command.ts';
import { requireHash } from '../../git/hash.ts';
import type { Project } from '../project/project.ts';

/** The system's supply of watches is shared with the user's editor. */
const MOST_FOLDERS = 2000;

/**
 * Calls `onChange` when something happens in a folder that Git cares about, so that Git need not be polled.
 * Node's recursive watch would also walk ignored folders, such as node_modules.
 * Resolves to the function that stops it, or to undefined when not all of them can be watched.
 */
export async function watchWorktree(
  { location }: Project,
  { head, changes }: RepoStatus,
  onChange: () => void,
): Promise<(() => void) | undefined> {
  if (!location.git) return undefined;
  const listed = head ? await readGit(location, ['ls-tree', '-rdz', '--name-only', requireHash(head)]) : '';
  const folders = new Set(['.', ...splitRecords(listed)]);
  for (const { path } of changes) {
    for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  }
  if (folders.size > MOST_FOLDERS) return undefined;

  const watchers: FSWatcher[] = [];
  const stop = (): void => {
    for (const watcher of watchers) watcher.close();
  };
  for (const path of [location.git.dir, ...[...folders].map((folder) => join(location.root, folder))]) {
    try {
      watchers.push(watch(path, { persistent: false }, onChange).on('error', onChange));
    } catch (error) {
      // If a deleted folder comes back, its parent will tell.
      if (systemCode(error) === 'ENOENT') continue;
      stop();
      return undefined;
    }
  }
  return stop;
}
