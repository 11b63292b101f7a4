import { selectMetadata } from '../../db/checkpoints.ts';
import { closeRestore } from '../../db/restores.ts';
import { asBatonError, BatonError } from '../../domain/errors.ts';
import { describeFiles, draftPrefix, type KeptPath, type Restore, type RestoreStep } from '../../domain/restore.ts';
import type { Application } from '../../git/apply-steps.ts';
import { now } from '../../system/clock.ts';
import type { Project } from '../project/project.ts';
import { appendEntries, drafts, THE_USER } from '../tasks/journal.ts';
import { RECOVER_HINT } from './interrupted.ts';

/** `towards` is the checkpoint that the steps lead to. */
export function applicationOf(project: Project, restore: Restore, steps: RestoreStep[], towards: number): Application {
  return {
    root: project.location.root,
    storeDir: project.storeDir,
    draftPrefix: draftPrefix(restore.id),
    steps,
    permissions: selectMetadata(project.db, towards)?.permissions,
  };
}

function journalText({ checkpointId, safetyId, undoes, rolledBack }: Restore): string {
  const what = undoes === null ? 'Restored' : 'Undid a restore with';
  return `${what} checkpoint ${checkpointId}: ${describeFiles(rolledBack)}. Checkpoint ${safetyId} holds the files from before.`;
}

/** Makes the prepared changes and closes the restore. If that fails, it stays open. */
export function conclude(
  project: Project,
  restore: Restore,
  swap: () => KeptPath[],
  status: 'done' | 'abandoned',
): KeptPath[] {
  try {
    const kept = swap();
    project.write((db) => {
      closeRestore(db, restore.id, status, now());
      if (status === 'done') appendEntries(db, restore.taskId, drafts('restore', [journalText(restore)]), THE_USER);
    });
    return kept;
  } catch (error) {
    const message = `The restore stopped part of the way. ${asBatonError(error).message}`;
    throw new BatonError('restore_interrupted', message, RECOVER_HINT, { cause: error });
  }
}
