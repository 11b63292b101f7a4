import { selectCheckpoints } from '../../db/checkpoints.ts';
import { selectRestoreSteps, selectRestores } from '../../db/restores.ts';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import { reverseSteps, treeEntry } from '../../domain/restore.ts';
import { ABSENT } from '../../domain/transfer/parcel.ts';
import { overlayTree } from '../../git/blobs.ts';
import { storingTree } from '../../git/store-lock.ts';
import { readSnapshotVersions } from '../../git/versions.ts';
import type { Project } from '../project/project.ts';

/** A task's last checkpoint. One from just before a restore, or from the middle of one, gets the files that it left. */
export async function readLastState({ db, storeDir }: Project, taskId: number): Promise<Checkpoint | undefined> {
  const [last] = selectCheckpoints(db, { taskId }, 1);
  if (!last) return undefined;
  const restore = selectRestores(db, last.worktree).findLast(
    ({ safetyId, endedAt }) => safetyId === last.id || (safetyId < last.id && (endedAt ?? '') > last.createdAt),
  );
  if (!restore) return last;
  const stored = selectRestoreSteps(db, restore.id);
  const held = await readSnapshotVersions(storeDir, last.tree);
  // A restore leaves a file alone that was edited meanwhile.
  const steps = (restore.status === 'abandoned' ? reverseSteps(stored) : stored).filter(
    ({ path, before }) => held.get(path) === (before ? treeEntry(before) : undefined),
  );
  if (steps.length === 0) return last;
  const entries = new Map(steps.map(({ path, after }) => [path, after ? treeEntry(after) : ABSENT]));
  return storingTree(storeDir, async () => ({ ...last, tree: await overlayTree(storeDir, last.tree, entries) }));
}
