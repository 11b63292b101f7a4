import type { Checkpoint } from '../domain/checkpoint.ts';
import type { Database } from './connection.ts';

type Row = Omit<Checkpoint, 'skipped'> & { skipped: string };

export interface CheckpointFilter {
  id?: number;
  taskId?: number;
  sessionId?: number;
  worktree?: string;
  beforeId?: number;
}

const CONDITIONS: Record<keyof CheckpointFilter, string> = {
  id: 'id = @id',
  taskId: 'task_id = @taskId',
  sessionId: 'session_id = @sessionId',
  worktree: 'worktree = @worktree',
  beforeId: 'id < @beforeId',
};

export function insertCheckpoint(db: Database, checkpoint: Omit<Checkpoint, 'id'>): Checkpoint {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO checkpoints (task_id, session_id, worktree, kind, note, journal_position, branch, head, tree,
         skipped, created_at)
       VALUES (@taskId, @sessionId, @worktree, @kind, @note, @journalPosition, @branch, @head, @tree,
         @skipped, @createdAt)`,
    )
    .run({ ...checkpoint, skipped: JSON.stringify(checkpoint.skipped) });
  return { id: Number(lastInsertRowid), ...checkpoint };
}

export function selectCheckpoints(
  db: Database,
  filter: CheckpointFilter,
  limit: number,
  from: 'newest' | 'oldest' = 'newest',
): Checkpoint[] {
  const conditions = Object.entries(CONDITIONS)
    .filter(([key]) => filter[key as keyof CheckpointFilter] !== undefined)
    .map(([, condition]) => condition);
  return db
    .prepare<[object], Row>(
      `SELECT id, task_id AS taskId, session_id AS sessionId, worktree, kind, note, journal_position AS journalPosition,
         branch, head, tree, skipped, created_at AS createdAt
       FROM checkpoints WHERE ${conditions.join(' AND ') || 'true'}
       ORDER BY id ${from === 'newest' ? 'DESC' : 'ASC'} LIMIT @limit`,
    )
    .all({ ...filter, limit })
    .map((row) => ({ ...row, skipped: JSON.parse(row.skipped) }));
}
