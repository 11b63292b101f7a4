import { closeRestore, insertRestore, selectRestores } from '../../db/restores.ts';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import { BatonError } from '../../domain/errors.ts';
import {
  FILES_NAMED,
  type FileState,
  LINK_MODE,
  type Restore,
  type RestoreOutcome,
  type RestoreStep,
  type RolledBack,
  treeEntry,
} from '../../domain/restore.ts';
import { prepareSteps, removeDrafts } from '../../git/apply-steps.ts';
import { overlayTree } from '../../git/blobs.ts';
import { toReadablePath } from '../../git/raw-path.ts';
import { storingTree } from '../../git/store-lock.ts';
import { now } from '../../system/clock.ts';
import { findAuthors } from '../checkpoints/authors.ts';
import { type CaptureOptions, captureWorktree, recordCheckpoint, type WholeCapture } from '../checkpoints/capture.ts';
import { requireCheckpoint } from '../checkpoints/read.ts';
import { isSelected } from '../checkpoints/selection.ts';
import type { Project } from '../project/project.ts';
import { providerLabel } from '../providers/label.ts';
import { reconcileHeld } from '../recovery/reconcile.ts';
import { activeTaskId } from '../tasks/read.ts';
import { applicationOf, conclude } from './apply.ts';
import { withWorktree } from './hold.ts';
import { refuseInterruptedRestore } from './interrupted.ts';
import { describePlan, findOthers } from './plan.ts';
import { planSteps } from './steps.ts';
import { findTarget, type RestoreInput, type Target } from './target.ts';

/** Adds the ignored files that are about to be replaced. The store has their content from an earlier restore. */
async function addUnheld({ storeDir }: Project, capture: WholeCapture, unheld: RestoreStep[]): Promise<WholeCapture> {
  if (unheld.length === 0) return capture;
  const files = unheld.map(({ path, before }) => ({ path, ...(before as FileState) }));
  const entries = new Map(files.map((file) => [file.path, treeEntry(file)]));
  const { tree } = await storingTree(storeDir, async () => ({
    tree: await overlayTree(storeDir, capture.tree, entries),
  }));
  const { usual, unusual } = capture.metadata.permissions;
  const modes = files.flatMap(({ path, mode }): [string, number][] => (mode === LINK_MODE ? [] : [[path, mode]]));
  return {
    ...capture,
    tree,
    metadata: { ...capture.metadata, permissions: { usual, unusual: [...unusual, ...modes] } },
  };
}

async function findRolledBack(
  project: Project,
  from: Checkpoint,
  tree: string,
  steps: RestoreStep[],
): Promise<RolledBack> {
  const files = steps.map(({ path }) => toReadablePath(path));
  const authors = await findAuthors(project, from, { store: project.storeDir, tree });
  const sessions = new Map<number, string>();
  for (const author of files.flatMap((path) => authors.get(path) ?? [])) {
    if (author.kind === 'session') sessions.set(author.sessionId, providerLabel(author.provider));
  }
  return {
    imported:
      from.kind === 'imported' &&
      !selectRestores(project.db, from.worktree).some(
        ({ checkpointId, status }) => checkpointId === from.id && status === 'done',
      ),
    since: from.createdAt,
    files: files.slice(0, FILES_NAMED),
    total: files.length,
    sessions: [...sessions].sort(([a], [b]) => a - b).map(([id, label]) => ({ id, label })),
  };
}

/** A safety checkpoint undoes its restore, unless some of that restore's files are left out. */
function undoneBy({ undone, paths }: Target): number | null {
  return undone?.steps.every(({ path }) => isSelected(toReadablePath(path), paths)) ? undone.restore.id : null;
}

async function openRestore(
  project: Project,
  target: Target,
  capture: WholeCapture,
  steps: RestoreStep[],
): Promise<{ restore: Restore; safety: Checkpoint }> {
  const { id: checkpointId } = target.checkpoint;
  const rolledBack = {
    ...(await findRolledBack(project, target.checkpoint, capture.tree, steps)),
    others: findOthers(target, steps),
  };
  return project.write((db) => {
    // A prune may have removed it meanwhile. From here on, the open restore keeps it.
    requireCheckpoint(project, checkpointId);
    const taskId = activeTaskId(project) ?? target.checkpoint.taskId;
    const note = `Before restoring checkpoint ${checkpointId}`;
    const safety = recordCheckpoint(db, capture, { taskId, sessionId: null, kind: 'safety', note });
    const links = { taskId, worktree: capture.worktree, checkpointId, safetyId: safety.id, undoes: undoneBy(target) };
    const restore = insertRestore(db, { ...links, status: 'open', rolledBack, startedAt: now(), endedAt: null }, steps);
    return { restore, safety };
  });
}

/** Puts a checkpoint's files back, after a safety checkpoint of all that this replaces. Git's own state is untouched. */
export async function restoreCheckpoint(
  project: Project,
  input: RestoreInput,
  options: CaptureOptions = {},
): Promise<RestoreOutcome> {
  const target = await findTarget(project, input);
  return withWorktree(project, async () => {
    refuseInterruptedRestore(project, { held: true });
    // With the lock held, a session that was abandoned would pass for a live one.
    await reconcileHeld(project, options);
    const capture = await captureWorktree(project, options);
    const live = { store: project.storeDir, tree: capture.tree, permissions: capture.metadata.permissions };
    const planned = await planSteps(project, target, live);
    const plan = describePlan(target, planned, capture);
    if (input.digest !== undefined && input.digest !== plan.digest) {
      throw new BatonError('tree_changed', 'Files changed after the preview. Nothing was restored.', 'Try again.');
    }
    const { steps, unheld } = planned;
    if (steps.length === 0) return { ...plan, safety: null };

    const { restore, safety } = await openRestore(project, target, await addUnheld(project, capture, unheld), steps);
    const application = applicationOf(project, restore, steps, restore.checkpointId);
    const swap = await prepareSteps(application).catch((error) => {
      removeDrafts(application);
      project.write((db) => closeRestore(db, restore.id, 'abandoned', now()));
      throw error;
    });
    const kept = conclude(project, restore, swap, 'done');
    const untouched = new Set(kept.map(({ path }) => path));
    const changes = plan.changes.filter(({ path }) => !untouched.has(path));
    return { ...plan, changes, kept: [...plan.kept, ...kept], safety };
  });
}
