import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeFileSync } from 'atomically';
import * as z from 'zod';
import { selectCheckpoints } from '../../db/checkpoints.ts';
import { selectOpenRestore } from '../../db/restores.ts';
import { insertTransfer, selectTransfers } from '../../db/transfers.ts';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import { BatonError } from '../../domain/errors.ts';
import { shortHash } from '../../domain/repo.ts';
import type { Task } from '../../domain/task.ts';
import { type Base, type FileMode, type LeftOut, MAX_FOLLOWS, type Parcel } from '../../domain/transfer/parcel.ts';
import { isOnRemoteBranch, readRootCommits } from '../../git/ancestry.ts';
import { toReadablePath } from '../../git/raw-path.ts';
import { versionsOf } from '../../git/versions.ts';
import { type CaptureOptions, captureWorktree, recordCheckpoint } from '../checkpoints/capture.ts';
import { entryTexts, parseInput } from '../input.ts';
import type { Project } from '../project/project.ts';
import { RECOVER_HINT } from '../restore/interrupted.ts';
import { appendEntries, drafts, THE_USER } from '../tasks/journal.ts';
import { activeTaskId, requireTask } from '../tasks/read.ts';
import { decodeParcel } from './decode.ts';
import { defaultDestination, isInWorktree, requireFreeDestination } from './destination.ts';
import { encodeParcel } from './encode.ts';
import { readLastState } from './last-state.ts';
import { type PackedFiles, packFiles } from './pack-files.ts';
import { packJournal } from './pack-journal.ts';
import { MAX_NAME_LENGTH, MAX_ROOTS, toExportText } from './records.ts';
import { compareWithHead } from './uncommitted.ts';

export const exportTaskInput = z
  .object({
    taskId: z.int(),
    /** An absolute path. */
    file: z.string(),
    overwrite: z.boolean(),
    includeSecrets: z.boolean(),
    /** The user's instructions to record as constraints first. */
    pin: entryTexts,
  })
  .partial();

export interface ExportResult extends Pick<Base, 'head' | 'branch'> {
  id: string;
  file: string;
  bytes: number;
  taskId: number;
  /** Null for a task that is not active here and has none. */
  checkpointId: number | null;
  entries: number;
  pinned: string[];
  files: { path: string; mode: FileMode }[];
  skipped: LeftOut[];
  warnings: string[];
}

const NO_FILES: PackedFiles = { files: [], leftOut: [], secrets: [] };

async function checkpointNow(project: Project, taskId: number, options: CaptureOptions): Promise<Checkpoint> {
  const capture = await captureWorktree(project, options);
  const [latest] = selectCheckpoints(project.db, { taskId }, 1);
  const fields = ['tree', 'head', 'branch', 'worktree'] as const;
  // A skipped file can appear without changing the tree.
  if (latest && fields.every((field) => latest[field] === capture[field])) return { ...latest, ...capture };
  const note = 'Before an export';
  return project.write((db) => recordCheckpoint(db, capture, { taskId, sessionId: null, kind: 'manual', note }));
}

/** Whether it is still running or was interrupted, and in this worktree or the one that a closed task was left in. */
function refuseOpenRestore({ db, location }: Project, taskId: number, isLive: boolean): void {
  const worktree = isLive ? location.worktree : selectCheckpoints(db, { taskId }, 1)[0]?.worktree;
  const open = worktree && selectOpenRestore(db, worktree);
  if (!open) return;
  const message = `The restore of checkpoint ${open.checkpointId} has not ended, so the files may be half restored.`;
  throw new BatonError('restore_interrupted', message, RECOVER_HINT);
}

async function readBase({ location }: Project, task: Task, checkpoint: Checkpoint | undefined): Promise<Base> {
  const { head, branch } = checkpoint ?? { head: task.baseCommit, branch: task.branch };
  const roots = head ? (await readRootCommits(location, head)).slice(-MAX_ROOTS) : [];
  return { head, branch: branch && toExportText(branch, MAX_NAME_LENGTH), roots };
}

async function pushWarnings({ location }: Project, { head }: Base): Promise<string[]> {
  if (!head || (await isOnRemoteBranch(location, head))) return [];
  return [`Commit ${shortHash(head)} is on no remote branch. Push it: the export holds no commits.`];
}

/** Writes a task, its journal and its uncommitted work to one file. */
export async function exportTask(
  project: Project,
  input: z.input<typeof exportTaskInput>,
  options: CaptureOptions = {},
): Promise<ExportResult> {
  const { overwrite = false, includeSecrets = false, pin = [], ...given } = parseInput(exportTaskInput, input);
  const task = requireTask(project, given.taskId);
  if (given.file) requireFreeDestination(given.file, overwrite);
  // What the worktree holds now is the work of its active task, and of no other.
  const isLive = task.id === activeTaskId(project);
  refuseOpenRestore(project, task.id, isLive);
  project.write((db) => appendEntries(db, task.id, drafts('constraint', pin), THE_USER));

  const checkpoint = isLive ? await checkpointNow(project, task.id, options) : await readLastState(project, task.id);
  const transfers = selectTransfers(project.db, task.id);
  const comparison = checkpoint && (await compareWithHead(project, checkpoint, isLive));
  const { files, leftOut, secrets } = comparison
    ? await packFiles(project, checkpoint, comparison, {
        transfers,
        includeSecrets,
      })
    : NO_FILES;
  const hidden = new Set(comparison?.hidden);
  const parcel: Parcel = {
    uid: randomBytes(16).toString('hex'),
    follows: [...new Set(transfers.flatMap(({ uid, follows }) => [...follows, uid]))].slice(-MAX_FOLLOWS),
    base: await readBase(project, task, checkpoint),
    ...packJournal(project.db, task),
    files,
    leftOut: leftOut.map(({ path, reason }) => ({ path: toExportText(path, MAX_NAME_LENGTH), reason })),
  };
  const bytes = encodeParcel(parcel);
  // Better to learn here than on the other machine that it would be refused.
  decodeParcel(bytes);

  const { uid, follows, base } = parcel;
  const file = given.file ?? defaultDestination(project, task.id);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // A record without its file is harmless. A file without its record would come back as a conflict.
  project.write((db) =>
    insertTransfer(db, task.id, { uid, follows, direction: 'export', carried: versionsOf(files), replaced: new Map() }),
  );
  requireFreeDestination(file, overwrite);
  writeFileSync(file, bytes, { mode: 0o600 });
  return {
    id: uid,
    file,
    bytes: bytes.length,
    taskId: task.id,
    checkpointId: checkpoint?.id ?? null,
    head: base.head,
    branch: base.branch,
    entries: parcel.entries.length,
    pinned: pin,
    files: files.flatMap(({ path, mode, settled }) => (settled ? [] : { path: toReadablePath(path), mode })),
    skipped: leftOut,
    warnings: [
      ...(await pushWarnings(project, base)),
      ...secrets.map((path) => `${path} looks like a secret, and is in the export unencrypted.`),
      ...files
        .filter(({ path }) => hidden.has(path))
        .map(({ path }) => `${toReadablePath(path)} has changes that \`git status\` hides. They are in the export.`),
      ...(isLive ? [] : [`Task ${task.id} is not active here, so no work after its last checkpoint is in the export.`]),
      ...(isInWorktree(project, file)
        ? ['The export is inside the worktree. Move it before a checkpoint or commit takes it in.']
        : []),
    ],
  };
}
