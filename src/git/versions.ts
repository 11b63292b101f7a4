import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import type { Location } from '../domain/location.ts';
import { ABSENT, type FileMode, type ParcelFile, type Version, type Versions } from '../domain/transfer/parcel.ts';
import { git, inWorktree } from './command.ts';
import { requireHash } from './hash.ts';
import { pathInspector } from './inspect-path.ts';
import { onDisk, parseRawPaths, type RawPath } from './raw-path.ts';
import { storeEnv } from './store.ts';

const GIT_MODES = { file: '100644', executable: '100755', link: '120000' };
const SUBMODULE_MODE = '160000';

/** Something that no snapshot can hold. */
export const UNSTORABLE: Version = 'unstorable';

export function hashBlob(content: Buffer, algorithm = 'sha1'): string {
  return createHash(algorithm).update(`blob ${content.length}\0`).update(content).digest('hex');
}

export function versionOf({ mode, content }: { mode: FileMode; content: Buffer }): Version {
  return mode === 'deleted' ? ABSENT : `${GIT_MODES[mode]} ${hashBlob(content)}`;
}

export function versionsOf(files: readonly ParcelFile[]): Versions {
  return new Map(files.map((file) => [file.path, versionOf(file)]));
}

export function modeOf(version: Version): FileMode {
  return (['file', 'executable', 'link'] as const).find((mode) => version.startsWith(GIT_MODES[mode])) ?? 'deleted';
}

export function blobOf(version: Version): string {
  return version.slice(version.indexOf(' ') + 1);
}

function parseTree(listing: Buffer): Versions {
  const versions: Versions = new Map();
  for (const record of parseRawPaths(listing)) {
    const tab = record.indexOf('\t');
    if (!record.startsWith(SUBMODULE_MODE))
      versions.set(record.slice(tab + 1), record.slice(0, tab).replace(' blob', ''));
  }
  return versions;
}

/** Empty where there is no commit. */
export async function readCommitVersions(location: Location, commit: string | null): Promise<Versions> {
  if (commit === null) return new Map();
  return parseTree((await git([...inWorktree(location), 'ls-tree', '-r', '-z', requireHash(commit)])).stdout);
}

export async function readSnapshotVersions(storeDir: string, tree: string): Promise<Versions> {
  return parseTree((await git(['ls-tree', '-r', '-z', requireHash(tree)], { env: storeEnv(storeDir) })).stdout);
}

/** Git's own verdict, which allows for line-ending conversion, filters and sparse checkouts. */
export async function readUncommittedPaths(location: Location): Promise<Set<RawPath>> {
  const args = ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules'];
  const { stdout } = await git([...inWorktree(location), ...args]);
  return new Set(parseRawPaths(stdout).map((record) => record.slice(3)));
}

/** The tracked paths that Git is told not to look at: assume-unchanged and skip-worktree. */
export async function readUnwatchedPaths(location: Location): Promise<Map<RawPath, 'assumed' | 'sparse'>> {
  const { stdout } = await git([...inWorktree(location), 'ls-files', '-v', '-z']);
  const marked = parseRawPaths(stdout).filter((record) => /^[a-zS]/.test(record));
  return new Map(marked.map((record) => [record.slice(2), /^s/i.test(record) ? 'sparse' : 'assumed']));
}

export interface Disk {
  versionAt(path: RawPath): Version;
  /** Everything but folders, at any depth; nothing unless the path is a folder. */
  filesUnder(path: RawPath): RawPath[];
}

/** Reads single paths of a worktree without storing them, and never through a link. */
export function openDisk(root: string): Disk {
  const inspect = pathInspector(root);
  const isFolder = (path: RawPath): boolean =>
    lstatSync(onDisk(root, path), { throwIfNoEntry: false })?.isDirectory() === true;
  const walk = (path: RawPath): RawPath[] =>
    isFolder(path) ? readdirSync(onDisk(root, path), 'latin1').flatMap((name) => walk(`${path}/${name}`)) : [path];
  return {
    versionAt(path) {
      const { state } = inspect(path);
      if (state !== 'storable') return state === 'skipped' ? UNSTORABLE : ABSENT;
      const file = onDisk(root, path);
      const stats = lstatSync(file);
      if (stats.isSymbolicLink()) return versionOf({ mode: 'link', content: readlinkSync(file, 'buffer') });
      return versionOf({ mode: stats.mode & 0o100 ? 'executable' : 'file', content: readFileSync(file) });
    },
    filesUnder(path) {
      const names = path.split('/');
      return names.every((_, depth) => isFolder(names.slice(0, depth + 1).join('/'))) ? walk(path) : [];
    },
  };
}
