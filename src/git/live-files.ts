import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { systemCode } from '../domain/errors.ts';
import { type FileState, LINK_MODE } from '../domain/restore.ts';
import { MAX_FILE_BYTES } from './inspect-path.ts';
import { onDisk, type RawPath } from './raw-path.ts';
import { hashBlob } from './versions.ts';

/** The folders that lead to a path, from the top down. */
export function foldersOf(path: RawPath): RawPath[] {
  const folders: RawPath[] = [];
  for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) folders.push(path.slice(0, end));
  return folders;
}

export function statLive(root: string, path: RawPath): Stats | undefined {
  return lstatSync(onDisk(root, path), { throwIfNoEntry: false });
}

/** How far the way to a path leads through real folders, and what stands where it ends early. */
export function walkTo(root: string, path: RawPath): { folder: RawPath; whole: boolean; obstacle?: RawPath } {
  let folder = '.';
  for (const next of foldersOf(path)) {
    const stats = statLive(root, next);
    if (!stats?.isDirectory()) return { folder, whole: false, obstacle: stats && next };
    folder = next;
  }
  return { folder, whole: true };
}

/** What is at a path now, never through a link. `other` is a folder, or anything else that no snapshot can hold. */
export function readLiveFile(root: string, path: RawPath): FileState | 'other' | null {
  try {
    const stats = walkTo(root, path).whole ? statLive(root, path) : undefined;
    const file = onDisk(root, path);
    if (!stats) return null;
    if (stats.isSymbolicLink()) return { hash: hashBlob(readlinkSync(file, 'buffer')), mode: LINK_MODE };
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return 'other';
    return { hash: hashBlob(readFileSync(file)), mode: stats.mode & 0o777 };
  } catch (error) {
    if (systemCode(error) === 'EACCES') return 'other';
    throw error;
  }
}

/** Permission bits are left out, since some file systems do not keep them. */
export function hasContent(live: FileState | 'other' | null, state: FileState | null): boolean {
  if (live === 'other') return false;
  return live?.hash === state?.hash && (live?.mode === LINK_MODE) === (state?.mode === LINK_MODE);
}
