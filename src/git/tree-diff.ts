import type { Diff, FileChange } from '../domain/repo.ts';
import { git } from './command.ts';
import { CHANGE_FLAGS, MAX_DIFF_BYTES, PATCH_FLAGS, parseChanges, toDiff } from './diff-format.ts';
import { requireHash } from './hash.ts';
import { envOf, type Store } from './store.ts';

/** The files that differ between two snapshots. */
export async function readTreeChanges(store: Store, fromTree: string, toTree: string): Promise<FileChange[]> {
  if (fromTree === toTree) return [];
  const { stdout } = await git(diffTree(CHANGE_FLAGS, fromTree, toTree), { env: envOf(store) });
  return parseChanges(stdout.toString());
}

export async function readTreeDiff(store: Store, fromTree: string, toTree: string): Promise<Diff> {
  const options = { env: envOf(store), maxBytes: MAX_DIFF_BYTES };
  const { stdout, truncated } = await git(diffTree(PATCH_FLAGS, fromTree, toTree), options);
  return toDiff(stdout, truncated);
}

function diffTree(flags: readonly string[], fromTree: string, toTree: string): string[] {
  return ['diff-tree', ...flags, requireHash(fromTree), requireHash(toTree), '--'];
}

/** Those of the objects that the store does not hold. */
export async function findMissing(store: Store, hashes: readonly string[]): Promise<Set<string>> {
  const input = hashes.map((hash) => `${requireHash(hash)}\n`).join('');
  const { stdout } = await git(['cat-file', '--batch-check'], { env: envOf(store), input });
  return new Set(stdout.toString().match(/^\w+(?= missing$)/gm));
}
