import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { BatonError } from '../domain/errors.ts';
import type { Location } from '../domain/location.ts';
import { git, gitEnv, inWorktree } from './command.ts';
import { pathInspector } from './inspect-path.ts';
import { parseRawPaths, type RawPath, toRawPath } from './raw-path.ts';

export const MAX_FOLDER_FILES = 20_000;
export const MAX_FOLDER_BYTES = 500 * 1024 * 1024;
/** Git prints nothing until it has walked the whole folder, so only a clock can cut a huge one short. */
const MAX_FOLDER_SECONDS = 10;

const LIST_UNTRACKED = ['ls-files', '-z', '--others', '--exclude-standard'];

export interface Listing {
  /** May repeat a path, or name one that is gone. A nested repository's path may end in a slash. */
  paths: RawPath[];
  unreadableFolders: string[];
}

/** Lists what belongs in a snapshot. The user's own Git settings decide what is ignored, and nothing else. */
export async function listFiles(location: Location, storeDir: string): Promise<Listing> {
  if (!location.git) return listPlainFolder(location, storeDir);
  const { stdout, stderr } = await git([...inWorktree(location), ...LIST_UNTRACKED, '--cached']);
  return { paths: parseRawPaths(stdout), unreadableFolders: parseUnreadableFolders(stderr) };
}

/** The store stands in as a repository that tracks nothing. Its info/exclude holds the default ignores. */
async function listPlainFolder(location: Location, storeDir: string): Promise<Listing> {
  const { root } = location;
  const { stdout, stderr, timedOut } = await git([...inWorktree(location), ...LIST_UNTRACKED], {
    env: { ...gitEnv(), GIT_DIR: storeDir, GIT_WORK_TREE: root },
    timeoutMs: MAX_FOLDER_SECONDS * 1000,
  });
  if (timedOut) throw folderTooLarge(root, `listing its files took over ${MAX_FOLDER_SECONDS} seconds`);
  // A folder such as ~/.local holds the store itself.
  const store = toRawPath(`${relative(root, realpathSync(storeDir))}/`);
  const paths = parseRawPaths(stdout).filter((path) => !path.startsWith(store));
  requireWithinCaps(root, paths);
  return { paths, unreadableFolders: parseUnreadableFolders(stderr) };
}

function requireWithinCaps(root: string, paths: readonly RawPath[]): void {
  if (paths.length > MAX_FOLDER_FILES) throw folderTooLarge(root, `it holds over ${MAX_FOLDER_FILES} files`);
  const inspect = pathInspector(root);
  let bytes = 0;
  for (const path of paths) {
    const finding = inspect(path);
    if (finding.state === 'storable') bytes += finding.bytes;
    if (bytes > MAX_FOLDER_BYTES) throw folderTooLarge(root, `it holds over ${MAX_FOLDER_BYTES / 1024 / 1024} MB`);
  }
}

function folderTooLarge(root: string, reason: string): BatonError {
  const hint = 'Name what to leave out in a .gitignore file, work in a smaller folder, or run `git init`.';
  return new BatonError('bad_project', `${root} is too large to snapshot: ${reason}.`, hint);
}

function parseUnreadableFolders(stderr: string): string[] {
  return Array.from(stderr.matchAll(/^warning: could not open directory '(.*)\/': Permission denied$/gm), (match) =>
    String(match[1]),
  );
}
