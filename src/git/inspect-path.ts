import { accessSync, constants, existsSync, lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import type { SkippedPath } from '../domain/checkpoint.ts';
import { systemCode } from '../domain/errors.ts';
import { type RawPath, toRawPath } from './raw-path.ts';

export const MAX_FILE_BYTES = 50 * 1024 * 1024;

/** `gone`: nothing is there. `displaced`: a folder is there, or a file or link stands where a parent folder was. */
export type Finding =
  | { state: 'storable'; bytes: number }
  | { state: 'gone' | 'displaced' }
  | { state: 'skipped'; reason: SkippedPath['reason'] };

/** Returns a function that says whether a snapshot can hold what is at a path now. */
export function pathInspector(root: string): (path: RawPath) => Finding {
  const rawRoot = toRawPath(root);
  const onDisk = (path: RawPath): Buffer => Buffer.from(`${rawRoot}/${path}`, 'latin1');
  const blockedFolders = new Map<RawPath, boolean>([['.', false]]);

  // lstat follows a link in the middle of a path, which could lead out of the worktree.
  function isBlocked(folder: RawPath): boolean {
    const blocked =
      blockedFolders.get(folder) ??
      (isBlocked(dirname(folder)) || lstatSync(onDisk(folder), { throwIfNoEntry: false })?.isDirectory() === false);
    blockedFolders.set(folder, blocked);
    return blocked;
  }

  function inspect(path: RawPath): Finding {
    if (isBlocked(dirname(path))) return { state: 'displaced' };
    const file = onDisk(path);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return { state: 'gone' };
    if (stats.isSymbolicLink()) return { state: 'storable', bytes: stats.size };
    if (stats.isDirectory()) {
      const nested = existsSync(onDisk(`${path}/.git`));
      return nested ? { state: 'skipped', reason: 'nested repository' } : { state: 'displaced' };
    }
    if (!stats.isFile()) return { state: 'skipped', reason: 'unsupported' };
    if (stats.size > MAX_FILE_BYTES) return { state: 'skipped', reason: 'too large' };
    accessSync(file, constants.R_OK);
    return { state: 'storable', bytes: stats.size };
  }

  return (path) => {
    try {
      return inspect(path);
    } catch (error) {
      return systemCode(error) === 'ENOENT' ? { state: 'gone' } : { state: 'skipped', reason: 'unreadable' };
    }
  };
}
