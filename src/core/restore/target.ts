import * as z from 'zod';
import { selectMetadata } from '../../db/checkpoints.ts';
import { selectRestoreOfSafety, selectRestoreSteps } from '../../db/restores.ts';
import type { Checkpoint, SnapshotMetadata } from '../../domain/checkpoint.ts';
import type { Restore, RestoreStep } from '../../domain/restore.ts';
import type { RawPath } from '../../git/raw-path.ts';
import { readSnapshotVersions } from '../../git/versions.ts';
import { requireStored } from '../checkpoints/compare.ts';
import { requireCheckpoint } from '../checkpoints/read.ts';
import { selectPaths } from '../checkpoints/selection.ts';
import { parseInput } from '../input.ts';
import type { Project } from '../project/project.ts';

export const restoreInput = z.object({
  id: z.int(),
  /** Files or folders, from the worktree's root. Absent or empty for all. */
  paths: z.array(z.string()).optional(),
  /** From the plan that the user agreed to. The restore is refused if it would now do anything else. */
  digest: z.string().optional(),
});

export type RestoreInput = z.input<typeof restoreInput>;

/** What a restore is to bring back. */
export interface Target {
  checkpoint: Checkpoint;
  metadata: SnapshotMetadata | undefined;
  paths: string[] | null;
  /** Each of the checkpoint's files, as "<mode> <hash>". Read on first use. */
  entries(): Promise<Map<RawPath, string>>;
  /** For a safety checkpoint of this worktree, the restore that it was taken for. */
  undone: { restore: Restore; steps: RestoreStep[] } | undefined;
}

export async function findTarget(project: Project, input: RestoreInput): Promise<Target> {
  const { id, paths } = parseInput(restoreInput, input);
  const { db, location, storeDir } = project;
  const checkpoint = requireCheckpoint(project, id);
  await requireStored(project, [checkpoint]);
  const restore = selectRestoreOfSafety(db, id);
  let entries: Promise<Map<RawPath, string>> | undefined;
  return {
    checkpoint,
    metadata: selectMetadata(db, id),
    paths: selectPaths(paths),
    entries: () => (entries ??= readSnapshotVersions(storeDir, checkpoint.tree)),
    undone:
      restore?.worktree === location.worktree ? { restore, steps: selectRestoreSteps(db, restore.id) } : undefined,
  };
}
