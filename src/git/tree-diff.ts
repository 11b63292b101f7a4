import type { Diff, FileChange } from '../domain/repo.ts';
import { git } from './command.ts';
import { CHANGE_FLAGS, MAX_DIFF_BYTES, PATCH_FLAGS, parseChanges, toDiff } from './diff-format.ts';
import { requireHash } from './hash.ts';
import { storeEnv } from './store.ts';

/** The files that differ between two snapshots. */
export async function readTreeChanges(storeDir: string, fromTree: string, toTree: string): Promise<FileChange[]> {
  if (fromTree === toTree) return [];
  const { stdout } = await git(diffTree(CHANGE_FLAGS, fromTree, toTree), { env: storeEnv(storeDir) });
  return parseChanges(stdout.toString());
}

export async function readTreeDiff(storeDir: string, fromTree: string, toTree: string): Promise<Diff> {
  const options = { env: storeEnv(storeDir), maxBytes: MAX_DIFF_BYTES };
  const { stdout, truncated } = await git(diffTree(PATCH_FLAGS, fromTree, toTree), options);
  return toDiff(stdout, truncated);
}

function diffTree(flags: readonly string[], fromTree: string, toTree: string): string[] {
  return ['diff-tree', ...flags, requireHash(fromTree), requireHash(toTree), '--'];
}
