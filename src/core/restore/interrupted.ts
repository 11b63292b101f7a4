import { selectOpenRestore } from '../../db/restores.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Restore } from '../../domain/restore.ts';
import type { Project } from '../project/project.ts';
import { isWorktreeLocked } from '../sessions/holder.ts';

export const RECOVER_HINT = 'Run `baton recover --finish` to complete it, or `baton recover --undo` to take it back.';

/** A restore of this worktree that began and never ended. One that is still running holds the lock. */
export function findInterruptedRestore(project: Project): Restore | undefined {
  const read = (): Restore | undefined => selectOpenRestore(project.db, project.location.worktree);
  // Read again, since it may have ended just before the lock was tried.
  return read() && !isWorktreeLocked(project) ? read() : undefined;
}

/** Pass `held` when this process holds the worktree. */
export function refuseInterruptedRestore(project: Project, { held = false } = {}): void {
  const open = held ? selectOpenRestore(project.db, project.location.worktree) : findInterruptedRestore(project);
  if (!open) return;
  const message = `The restore of checkpoint ${open.checkpointId} was interrupted, so the files may be half restored.`;
  throw new BatonError('restore_interrupted', message, RECOVER_HINT);
}
