import type { Diff, FileChange } from '../domain/repo.ts';
import { git, tryGit } from './command.ts';
import { CHANGE_FLAGS, MAX_DIFF_BYTES, PATCH_FLAGS, parseChanges, toDiff } from './diff-format.ts';
import { requireHash } from './hash.ts';
import type { RawPath } from './raw-path.ts';
import { envOf, type Store } from './store.ts';

const RAW_FLAGS = ['-r', '-z', '--raw', '--no-renames'];

/** The files that differ between two snapshots. */
export async function readTreeChanges(
  store: Store,
  fromTree: string,
  toTree: string,
  paths: readonly string[] = [],
): Promise<FileChange[]> {
  if (fromTree === toTree) return [];
  const { stdout } = await git(diffTree(CHANGE_FLAGS, fromTree, toTree, paths), { env: envOf(store) });
  return parseChanges(stdout.toString());
}

export async function readTreeDiff(
  store: Store,
  fromTree: string,
  toTree: string,
  paths: readonly string[] = [],
): Promise<Diff> {
  const options = { env: envOf(store), maxBytes: MAX_DIFF_BYTES };
  const { stdout, truncated } = await git(diffTree(PATCH_FLAGS, fromTree, toTree, paths), options);
  return toDiff(stdout, truncated);
}

/** The lines added and removed in each text file that differs, by its later path. */
export async function readLineCounts(
  store: Store,
  fromTree: string,
  toTree: string,
  paths: readonly string[],
): Promise<Map<string, { added: number; removed: number }>> {
  const flags = ['-r', '-z', '--numstat', '--find-renames'];
  const { stdout } = await git(diffTree(flags, fromTree, toTree, paths), { env: envOf(store) });
  const counts = new Map<string, { added: number; removed: number }>();
  for (const [, added, removed, path = ''] of stdout
    .toString()
    .matchAll(/(\S+)\t(\S+?)\t(?:\0[^\0]+\0)?([^\0]+)\0/gy)) {
    if (added !== '-') counts.set(path, { added: Number(added), removed: Number(removed) });
  }
  return counts;
}

function diffTree(flags: readonly string[], fromTree: string, toTree: string, paths: readonly string[] = []): string[] {
  return ['--literal-pathspecs', 'diff-tree', ...flags, requireHash(fromTree), requireHash(toTree), '--', ...paths];
}

/** Those of the objects that the store does not hold. */
export async function findMissing(store: Store, hashes: readonly string[]): Promise<Set<string>> {
  const input = hashes.map((hash) => `${requireHash(hash)}\n`).join('');
  const { stdout } = await git(['cat-file', '--batch-check'], { env: envOf(store), input });
  return new Set(stdout.toString().match(/^\w+(?= missing$)/gm));
}

/** Each side is "<mode> <hash>", or null where there is no file. */
export interface RawChange {
  path: RawPath;
  before: string | null;
  after: string | null;
}

/** What changed from each tree to the next, from one run of Git. A step to or from a lost tree has no changes. */
export async function readRawChangesAlong(store: Store, trees: readonly string[]): Promise<RawChange[][]> {
  const pairs = trees.slice(1).map((tree, index) => `${requireHash(trees[index] ?? '')} ${requireHash(tree)}\n`);
  const options = { env: { ...envOf(store), GIT_FLUSH: '0' }, input: [...new Set(pairs)].join('') };
  const { stdout } = await tryGit(['diff-tree', '--stdin', ...RAW_FLAGS], options);
  const byPair = parseRawChanges(stdout);
  return pairs.map((pair) => byPair.get(pair) ?? []);
}

export async function readRawChanges(store: Store, fromTree: string, toTree: string): Promise<RawChange[]> {
  const { stdout } = await git(diffTree(RAW_FLAGS, fromTree, toTree), { env: envOf(store) });
  return parseRawChanges(stdout).get('') ?? [];
}

/** With `--stdin`, Git repeats each line that it was given before that pair's changes. */
function parseRawChanges(output: Buffer): Map<string, RawChange[]> {
  const entry = (mode = '', hash = ''): string | null => (mode === '000000' ? null : `${mode} ${hash}`);
  let changes: RawChange[] = [];
  const byPair = new Map([['', changes]]);
  const records = output.toString('latin1').matchAll(/(\w+ \w+\n)|:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/gy);
  for (const [, pair, fromMode, toMode, fromHash, toHash, path = ''] of records) {
    if (pair) {
      changes = [];
      byPair.set(pair, changes);
    } else changes.push({ path, before: entry(fromMode, fromHash), after: entry(toMode, toHash) });
  }
  return byPair;
}
