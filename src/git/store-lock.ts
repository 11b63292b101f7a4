import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitForLock } from '../system/lock.ts';

// Git does not write an object that it has already, so a new tree may rest on objects that a prune is about to delete.
// Writers therefore share a lock that the prune takes alone. A tree then stays pending until a row points to it.

export interface PendingTree {
  tree: string;
  storedAt: number;
  forget(): void;
}

/** Runs `store` while no prune deletes anything, and marks the tree that it stored as pending. */
export async function storingTree<T extends { tree: string }>(storeDir: string, store: () => Promise<T>): Promise<T> {
  const lock = await waitForLock(join(storeDir, 'lock'), 'shared');
  try {
    const stored = await store();
    mkdirSync(join(storeDir, 'pending'), { recursive: true });
    writeFileSync(join(storeDir, 'pending', stored.tree), '');
    return stored;
  } finally {
    lock.release();
  }
}

/** Runs `work` while nothing is being stored. */
export async function withStoreAlone<T>(storeDir: string, work: () => Promise<T>): Promise<T> {
  const lock = await waitForLock(join(storeDir, 'lock'), 'exclusive');
  try {
    return await work();
  } finally {
    lock.release();
  }
}

export function listPendingTrees(storeDir: string): PendingTree[] {
  const folder = join(storeDir, 'pending');
  if (!statSync(folder, { throwIfNoEntry: false })) return [];
  return readdirSync(folder).flatMap((tree) => {
    const stats = statSync(join(folder, tree), { throwIfNoEntry: false });
    const forget = (): void => rmSync(join(folder, tree), { force: true });
    return stats ? { tree, storedAt: Math.floor(stats.mtimeMs), forget } : [];
  });
}
