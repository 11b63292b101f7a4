import { readFileSync, statSync } from 'node:fs';
import { selectTransfers } from '../../db/transfers.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Conflict } from '../../domain/transfer/merge-files.ts';
import { ABSENT, type LeftOut, type Parcel } from '../../domain/transfer/parcel.ts';
import { toReadablePath } from '../../git/raw-path.ts';
import { readHead } from '../../git/status.ts';
import type { Project } from '../project/project.ts';
import { decodeParcel, requireParcelSize } from './decode.ts';
import { type FileWrite, planFiles } from './plan-files.ts';
import { requireBase } from './require-base.ts';
import { findImportedTask, newEntries } from './store-journal.ts';

export interface ImportPreview {
  /** Null for a task that is not here yet. */
  taskId: number | null;
  title: string;
  newEntries: number;
  changes: { path: string; kind: 'added' | 'modified' | 'deleted' }[];
  /** The changes that would replace this clone's own work. */
  conflicts: { path: string; work: Conflict }[];
  /** Why this may be the wrong place for the export. */
  doubt: string | null;
  /** Files that only this side has changed. */
  kept: string[];
  /** Files that cannot be written, because no checkpoint could bring back what is in their way. */
  blocked: string[];
  /** What the export itself left out. */
  skipped: LeftOut[];
  warnings: string[];
}

export interface ImportPlan {
  parcel: Parcel;
  writes: FileWrite[];
  preview: ImportPreview;
}

function readParcel(file: string): Parcel {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new BatonError('not_found', `${file} is not a file.`, 'Check the path.');
  requireParcelSize(stats.size);
  return decodeParcel(readFileSync(file));
}

function toChange({ path, mode, replaces }: FileWrite): ImportPreview['changes'][number] {
  const kind = replaces === ABSENT ? 'added' : 'modified';
  return { path: toReadablePath(path), kind: mode === 'deleted' ? 'deleted' : kind };
}

/** Checks an export and works out what importing it would do. Stores and writes nothing. */
export async function planImport(project: Project, file: string): Promise<ImportPlan> {
  const parcel = readParcel(file);
  const { db, location } = project;
  const task = findImportedTask(db, parcel);
  const { head, branch } = await readHead(location);
  const doubt = await requireBase(project, parcel, { head, knowsTask: task !== undefined });
  const transfers = task ? selectTransfers(db, task.id) : [];
  const { writes, kept, blocked } = await planFiles(location, parcel, { head, transfers });
  const { base } = parcel;
  const entries = newEntries(db, task, parcel).length;
  const preview: ImportPreview = {
    taskId: task?.id ?? null,
    title: parcel.task.title,
    newEntries: entries,
    changes: writes.map(toChange),
    conflicts: writes.flatMap(({ path, conflict }) => (conflict ? { path: toReadablePath(path), work: conflict } : [])),
    doubt: task && entries + writes.length === 0 ? null : doubt,
    kept: kept.map(toReadablePath),
    blocked: blocked.map(toReadablePath),
    skipped: parcel.leftOut,
    warnings: [
      base.head && head !== base.head && !doubt && 'This clone has commits that came after the export.',
      base.head &&
        base.branch &&
        branch !== base.branch &&
        `The export was made on branch ${base.branch}, and this worktree is on ${branch ?? 'a detached HEAD'}.`,
    ].filter((warning) => typeof warning === 'string'),
  };
  return { parcel, writes, preview };
}
