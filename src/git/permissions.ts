import {
  closeSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { type Permissions, usualMode } from '../domain/checkpoint.ts';
import { onDisk, type RawPath } from './raw-path.ts';

// A Git tree keeps only the executable bit. A chmod shows in the index as a changed file, so the other bits can be
// followed from one snapshot to the next without looking at every file.

/** What the last snapshot learnt. Like the index that it goes with, it is a cache. */
export interface Survey {
  /** The checksum of that index. */
  index: string;
  usual: number;
  /** To be looked at again whatever the index says. */
  watched: RawPath[];
}

/** All the paths of a snapshot, and those that it read from disk. */
export type Visited = Record<'listed' | 'changed', RawPath[]>;

const CHECKSUM_BYTES = 20;
/** Git compares times to the second, so it would miss a chmod that closely follows another change. */
const UNSETTLED_MS = 2000;

export function savedSurvey(storeDir: string, worktree: string): string {
  return join(storeDir, 'surveys', worktree);
}

function checksumOf(index: string): string {
  const file = openSync(index, 'r');
  try {
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    readSync(file, checksum, 0, CHECKSUM_BYTES, fstatSync(file).size - CHECKSUM_BYTES);
    return checksum.toString('hex');
  } finally {
    closeSync(file);
  }
}

/** Undefined unless the saved survey goes with `index`, which is a copy of the saved one. */
export function readSurvey(saved: string, index: string): Survey | undefined {
  try {
    const survey: Survey = JSON.parse(readFileSync(saved, 'utf8'));
    return survey.index === checksumOf(index) ? survey : undefined;
  } catch {
    return undefined;
  }
}

export function saveSurvey(saved: string, index: string, survey: Omit<Survey, 'index'>): void {
  const draft = `${index}.survey`;
  writeFileSync(draft, JSON.stringify({ ...survey, index: checksumOf(index) }));
  mkdirSync(dirname(saved), { recursive: true });
  renameSync(draft, saved);
}

function mostCommon(modes: Iterable<number>): number {
  const counts = new Map<number, number>();
  for (const mode of modes) counts.set(mode & 0o666, (counts.get(mode & 0o666) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0o644;
}

/** Call once the index is written. It looks at the folders of the paths too. */
export function surveyPermissions(
  root: string,
  earlier: Survey | undefined,
  { listed, changed }: Visited,
): { permissions: Permissions; watched: RawPath[] } {
  const settled = Date.now() - UNSETTLED_MS;
  const paths = new Set(earlier ? [...earlier.watched, ...changed] : listed);
  const modes = new Map<RawPath, number>();
  const watched = new Set<RawPath>();
  for (const path of paths) {
    if (path.includes('/')) paths.add(dirname(path));
    try {
      const stats = lstatSync(onDisk(root, path), { throwIfNoEntry: false });
      if (!stats || stats.isSymbolicLink()) continue;
      modes.set(path, stats.mode & 0o777);
      if (stats.ctimeMs > settled) watched.add(path);
    } catch {
      // The snapshot does not hold what cannot be reached.
    }
  }
  const usual = earlier?.usual ?? mostCommon(modes.values());
  const unusual = [...modes].filter(([, mode]) => mode !== usualMode(usual, (mode & 0o100) !== 0));
  for (const [path] of unusual) watched.add(path);
  return { permissions: { usual, unusual: unusual.sort(([a], [b]) => (a < b ? -1 : 1)) }, watched: [...watched] };
}
