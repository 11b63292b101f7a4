import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deleteLostCheckpoint, replaceSnapshot, selectCheckpointTrees } from '../../db/checkpoint-trees.ts';
import type { SkippedPath } from '../../domain/checkpoint.ts';
import { listSavedIndexes, salvagePacks, setAside } from '../../git/quarantine.ts';
import { refillFromRepository } from '../../git/refill.ts';
import { takeSnapshot } from '../../git/snapshot.ts';
import { ensureStore } from '../../git/store.ts';
import { withStoreAlone } from '../../git/store-lock.ts';
import { findTreeDamage, type TreeDamage, treeTrimmer } from '../../git/tree-damage.ts';
import { listWorktrees } from '../../git/worktrees.ts';
import { requireCheckpoint } from '../checkpoints/read.ts';
import type { Project } from '../project/project.ts';
import type { StoreReport, VerifyOptions } from './verify.ts';

export interface StoreRepair {
  /** The checkpoints that are whole again. */
  mended: number[];
  /** Those that now lack some files, and name them as skipped, so that a restore leaves them alone. */
  trimmed: { id: number; lostPaths: string[] }[];
  /** Those of which nothing was left. */
  removed: number[];
}

/** Puts back the store's own settings and folders. */
function renewSkeleton(storeDir: string): void {
  const fresh = join(storeDir, 'fresh');
  ensureStore(fresh);
  cpSync(fresh, storeDir, { recursive: true });
  rmSync(fresh, { recursive: true });
}

/** A tree that comes back can name more that is lost, so this goes on while it gains anything. */
async function refill(project: Project, { onProgress }: VerifyOptions): Promise<TreeDamage> {
  const { location, storeDir } = project;
  const trees = selectCheckpointTrees(project.db).map(({ tree }) => tree);
  const tried = new Set<string>();
  for (;;) {
    const damage = await findTreeDamage(storeDir, trees, (count) => onProgress?.('objects', count));
    const untried = [...damage.lost].filter((hash) => !tried.has(hash));
    if (untried.length === 0 || !location.git) return damage;
    for (const hash of untried) tried.add(hash);
    await refillFromRepository(location, storeDir, untried);
  }
}

async function trimCheckpoints(project: Project, damage: TreeDamage): Promise<Omit<StoreRepair, 'mended'>> {
  const trim = treeTrimmer(project.storeDir, damage);
  const repair: Omit<StoreRepair, 'mended'> = { trimmed: [], removed: [] };
  for (const { id, tree } of selectCheckpointTrees(project.db)) {
    if (!damage.affected.has(tree)) continue;
    const { tree: left, lostPaths } = await trim(tree);
    const lost = lostPaths.map((path): SkippedPath => ({ path, reason: 'unreadable' }));
    project.write((db) => {
      if (!left) return deleteLostCheckpoint(db, id);
      replaceSnapshot(db, id, { tree: left, skipped: [...requireCheckpoint(project, id).skipped, ...lost] });
    });
    if (left) repair.trimmed.push({ id, lostPaths });
    else repair.removed.push(id);
  }
  return repair;
}

/** Gets lost content back from damaged packs, the worktrees and Git. Checkpoints give up only what none of them has. */
export async function repairStore(project: Project, report: StoreReport, options: VerifyOptions): Promise<StoreRepair> {
  const { storeDir } = project;
  renewSkeleton(storeDir);
  await withStoreAlone(storeDir, async () => {
    for (const index of listSavedIndexes(storeDir)) rmSync(index, { force: true });
    setAside(storeDir, report.corruptFiles);
    await salvagePacks(storeDir);
  });
  for (const location of listWorktrees(project.location)) await takeSnapshot(location, storeDir);
  return withStoreAlone(storeDir, async () => {
    const { trimmed, removed } = await trimCheckpoints(project, await refill(project, options));
    const changed = new Set([...trimmed.map(({ id }) => id), ...removed]);
    return { mended: report.affected.filter((id) => !changed.has(id)), trimmed, removed };
  });
}
