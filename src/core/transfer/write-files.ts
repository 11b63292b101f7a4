import type { Checkpoint } from '../../domain/checkpoint.ts';
import { BatonError } from '../../domain/errors.ts';
import type { RestoreOutcome } from '../../domain/restore.ts';
import { looksLikeSecret } from '../../domain/transfer/secret-files.ts';
import { overlayTree, writeBlobs } from '../../git/blobs.ts';
import { toReadablePath } from '../../git/raw-path.ts';
import { storingTree } from '../../git/store-lock.ts';
import { openDisk, versionsOf } from '../../git/versions.ts';
import { type CaptureOptions, captureWorktree, type WholeCapture } from '../checkpoints/capture.ts';
import type { Project } from '../project/project.ts';
import { planRestore } from '../restore/plan.ts';
import { restoreCheckpoint } from '../restore/restore.ts';
import type { FileWrite } from './plan-files.ts';

const OWNER_ONLY = 0o600;

function changedMeanwhile(path: string): BatonError {
  return new BatonError('tree_changed', `${path} changed during the import. No file was written.`, 'Import again.');
}

/** Stores the worktree as the import is to leave it. */
export async function storeWrites(
  project: Project,
  writes: FileWrite[],
  options: CaptureOptions,
): Promise<WholeCapture> {
  const capture = await captureWorktree(project, options);
  const { storeDir } = project;
  const present = writes.filter(({ mode }) => mode !== 'deleted');
  const { tree } = await storingTree(storeDir, async () => {
    await writeBlobs(
      storeDir,
      present.map(({ content }) => content),
    );
    return { tree: await overlayTree(storeDir, capture.tree, versionsOf(writes)) };
  });
  const { usual, unusual } = capture.metadata.permissions;
  const modes = new Map(unusual);
  for (const { path, mode, content } of present)
    if (mode === 'file' && looksLikeSecret(path, content)) modes.set(path, OWNER_ONLY);
  return { ...capture, tree, metadata: { ...capture.metadata, permissions: { usual, unusual: [...modes] } } };
}

/** Restores the imported checkpoint, provided that this replaces just what the plan said it would. */
export async function restoreWrites(
  project: Project,
  { id }: Checkpoint,
  writes: FileWrite[],
): Promise<RestoreOutcome> {
  const { changes, digest } = await planRestore(project, { id });
  const planned = new Set(writes.map(({ path }) => toReadablePath(path)));
  const unplanned = changes.find(({ path }) => !planned.has(path));
  if (unplanned) throw changedMeanwhile(unplanned.path);
  const disk = openDisk(project.location.root);
  const edited = writes.find(({ path, replaces }) => disk.versionAt(path) !== replaces);
  if (edited) throw changedMeanwhile(toReadablePath(edited.path));
  return restoreCheckpoint(project, { id, digest });
}
