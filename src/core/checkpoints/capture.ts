import { insertCheckpoint } from '../../db/checkpoints.ts';
import type { Database } from '../../db/connection.ts';
import { selectJournalPosition } from '../../db/entries.ts';
import type { Checkpoint, SnapshotMetadata } from '../../domain/checkpoint.ts';
import { takeSnapshot } from '../../git/snapshot.ts';
import { soundSnapshot } from '../../git/sound-snapshot.ts';
import { readHead } from '../../git/status.ts';
import { now } from '../../system/clock.ts';
import type { Project } from '../project/project.ts';

/** The half of a checkpoint that comes from the worktree. */
export type Capture = Pick<Checkpoint, 'worktree' | 'branch' | 'head' | 'tree' | 'skipped'> & {
  metadata?: SnapshotMetadata;
};

export type WholeCapture = Required<Capture>;

export interface CaptureOptions {
  /** The first snapshot stores every file, which can take seconds. */
  onFirstSnapshot?: () => void;
}

export async function captureWorktree(project: Project, options: CaptureOptions = {}): Promise<WholeCapture> {
  project.createState();
  const { location } = project;
  const [snapshot, { branch, head }] = await Promise.all([
    soundSnapshot(project.storeDir, () => takeSnapshot(location, project.storeDir, options)),
    location.git ? readHead(location) : { branch: null, head: null },
  ]);
  return { worktree: location.worktree, branch, head, ...snapshot };
}

/** The content is already stored, so a crash never leaves a checkpoint that points at nothing. */
export function recordCheckpoint(
  db: Database,
  { metadata, ...capture }: Capture,
  fields: Pick<Checkpoint, 'taskId' | 'sessionId' | 'kind'> & Partial<Pick<Checkpoint, 'note' | 'createdAt'>>,
): Checkpoint {
  const journalPosition = selectJournalPosition(db, fields.taskId);
  return insertCheckpoint(db, { note: null, createdAt: now(), ...fields, journalPosition, ...capture }, metadata);
}
