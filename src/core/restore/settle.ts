import { selectOpenRestore, selectRestoreSteps } from '../../db/restores.ts';
import { BatonError } from '../../domain/errors.ts';
import type { FileChange } from '../../domain/repo.ts';
import { type KeptPath, type Restore, reverseSteps } from '../../domain/restore.ts';
import { prepareSteps, removeDrafts } from '../../git/apply-steps.ts';
import type { Project } from '../project/project.ts';
import { applicationOf, conclude } from './apply.ts';
import { withWorktree } from './hold.ts';
import { changeOf } from './plan.ts';

export interface SettledRestore {
  restore: Restore;
  /** Of the whole restore or its reverse, including what was done before the interruption. */
  changes: FileChange[];
  /** Files that were edited after the interruption. */
  kept: KeptPath[];
}

/**
 * Follows the stored steps and plans nothing anew, since half of the ignore rules may be the checkpoint's by now.
 * It replaces only content that one of the restore's two checkpoints holds.
 */
function settle(project: Project, status: 'done' | 'abandoned'): Promise<SettledRestore> {
  const requireOpen = (): Restore => {
    const restore = selectOpenRestore(project.db, project.location.worktree);
    if (restore) return restore;
    throw new BatonError('not_found', 'No restore was interrupted here.', 'There is nothing to finish or undo.');
  };
  requireOpen();
  return withWorktree(project, async () => {
    const restore = requireOpen();
    const stored = selectRestoreSteps(project.db, restore.id);
    const steps = status === 'done' ? stored : reverseSteps(stored);
    const application = applicationOf(
      project,
      restore,
      steps,
      status === 'done' ? restore.checkpointId : restore.safetyId,
    );
    removeDrafts(application);
    const swap = await prepareSteps(application).catch((error) => {
      removeDrafts(application);
      throw error;
    });
    const kept = conclude(project, restore, swap, status);
    const untouched = new Set(kept.map(({ path }) => path));
    const changes = steps.map(changeOf).filter(({ path }) => !untouched.has(path));
    return { restore: { ...restore, status }, changes, kept };
  });
}

export async function finishRestore(project: Project): Promise<SettledRestore> {
  return settle(project, 'done');
}

export async function undoRestore(project: Project): Promise<SettledRestore> {
  return settle(project, 'abandoned');
}
