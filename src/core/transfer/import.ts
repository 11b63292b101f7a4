import { insertTransfer } from '../../db/transfers.ts';
import { BatonError } from '../../domain/errors.ts';
import { count } from '../../domain/text.ts';
import { versionsOf } from '../../git/versions.ts';
import { type CaptureOptions, captureWorktree, recordCheckpoint } from '../checkpoints/capture.ts';
import type { Project } from '../project/project.ts';
import { refuseLiveAgent } from '../restore/hold.ts';
import { refuseInterruptedRestore } from '../restore/interrupted.ts';
import type { ImportPlan, ImportPreview } from './plan-import.ts';
import { storeJournal } from './store-journal.ts';
import { restoreWrites, storeWrites } from './write-files.ts';

export interface ImportResult extends ImportPreview {
  id: number;
  taskId: number;
  isNewTask: boolean;
  /** Restoring it puts the files back. Null when none was written. */
  safetyCheckpointId: number | null;
}

export function needsConsent({ doubt, conflicts }: ImportPreview): boolean {
  return doubt !== null || conflicts.length > 0;
}

function unconfirmed({ conflicts }: ImportPreview): BatonError {
  const why =
    conflicts.length > 0 ? `it would replace work in ${count(conflicts.length, 'file')}` : 'it may not belong here';
  return new BatonError('bad_input', `Nothing was imported: ${why}.`, 'Add --yes to go on, after a safety checkpoint.');
}

/** Carries out a plan. If it is cut short, importing the same file again does the rest. */
export async function importTask(
  project: Project,
  { parcel, writes, preview }: ImportPlan,
  { consent, ...options }: CaptureOptions & { consent: boolean },
): Promise<ImportResult> {
  if (needsConsent(preview) && !consent) throw unconfirmed(preview);
  refuseInterruptedRestore(project);
  await refuseLiveAgent(project);

  const imported = writes.length > 0 ? await storeWrites(project, writes, options) : undefined;
  const { taskId, checkpoint } = project.write((db) => {
    const taskId = storeJournal(db, project.location.worktree, parcel);
    return {
      taskId,
      checkpoint: imported && recordCheckpoint(db, imported, { taskId, sessionId: null, kind: 'imported' }),
    };
  });
  const outcome = checkpoint && (await restoreWrites(project, checkpoint, writes));

  // The brief measures drift from the latest checkpoint, which must show this clone as the import leaves it.
  const isNewTask = preview.taskId === null;
  const after = isNewTask || outcome || preview.newEntries > 0 ? await captureWorktree(project, options) : undefined;
  project.write((db) => {
    if (after) recordCheckpoint(db, after, { taskId, sessionId: null, kind: 'manual', note: 'After an import' });
    const replaced = new Map(writes.map(({ path, replaces }) => [path, replaces]));
    const { uid, follows, files } = parcel;
    insertTransfer(db, taskId, { uid, follows, direction: 'import', carried: versionsOf(files), replaced });
  });
  const written = new Set(outcome?.changes.map(({ path }) => path));
  return {
    id: taskId,
    ...preview,
    taskId,
    isNewTask,
    changes: preview.changes.filter(({ path }) => written.has(path)),
    blocked: [...preview.blocked, ...preview.changes.flatMap(({ path }) => (written.has(path) ? [] : path))],
    safetyCheckpointId: outcome?.safety?.id ?? null,
  };
}
