import { selectCheckpoints, selectEarlierTurns } from '../../db/checkpoints.ts';
import { selectJournal } from '../../db/entries.ts';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import type { Entry } from '../../domain/journal.ts';
import { found, type ListOptions, rowLimit } from '../listing.ts';
import type { Project } from '../project/project.ts';

export interface CheckpointDetail extends Checkpoint {
  /** The task's checkpoint before this one in the same worktree. */
  previous: Pick<Checkpoint, 'id' | 'tree'> | null;
  /** What the journal gained since then. */
  entries: Entry[];
}

export interface ListedCheckpoint extends Checkpoint {
  /** How many earlier turns it stands for. */
  folded?: number;
}

export function listCheckpoints(project: Project, options: ListOptions = {}): Checkpoint[] {
  return selectCheckpoints(project.db, { taskId: options.taskId }, rowLimit(options));
}

/** Newest first, with each run of one session's turns as its newest. */
export function listFoldedCheckpoints({ db }: Project, limit: number = Number.POSITIVE_INFINITY): ListedCheckpoint[] {
  const listed: ListedCheckpoint[] = [];
  for (let beforeId: number | undefined; listed.length < limit; ) {
    const [next] = selectCheckpoints(db, { beforeId }, 1);
    if (!next) break;
    const { count, firstId } = next.kind === 'turn' ? selectEarlierTurns(db, next) : { count: 0, firstId: next.id };
    listed.push(count > 0 ? { ...next, folded: count } : next);
    beforeId = firstId;
  }
  return listed;
}

export function requireCheckpoint(project: Project, id: number): Checkpoint {
  return found(selectCheckpoints(project.db, { id }, 1)[0], 'checkpoint', id);
}

export function showCheckpoint(project: Project, id: number): CheckpointDetail {
  const checkpoint = requireCheckpoint(project, id);
  const { taskId, worktree, journalPosition } = checkpoint;
  const [previous] = selectCheckpoints(project.db, { taskId, worktree, beforeId: id }, 1);
  const entries = selectJournal(project.db, taskId).filter(
    (entry) => entry.id > (previous?.journalPosition ?? 0) && entry.id <= journalPosition,
  );
  return { ...checkpoint, previous: previous ? { id: previous.id, tree: previous.tree } : null, entries };
}

export function findLatestCheckpoint(project: Project, taskId: number): CheckpointDetail | undefined {
  const [latest] = listCheckpoints(project, { taskId, limit: 1 });
  return latest && showCheckpoint(project, latest.id);
}
