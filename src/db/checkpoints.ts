import type { Checkpoint, SnapshotMetadata } from '../domain/checkpoint.ts';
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

export function insertCheckpoint(
  db: Database,
  checkpoint: Omit<Checkpoint, 'id'>,
  metadata?: SnapshotMetadata,
): Checkpoint {
  const json = metadata ? JSON.stringify(metadata) : null;
  if (json) db.prepare('INSERT OR IGNORE INTO snapshot_metadata (json) VALUES (?)').run(json);
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO checkpoints (task_id, session_id, worktree, kind, note, journal_position, branch, head, tree,
         skipped, created_at, metadata_id)
       VALUES (@taskId, @sessionId, @worktree, @kind, @note, @journalPosition, @branch, @head, @tree,
         @skipped, @createdAt, (SELECT id FROM snapshot_metadata WHERE json = @json))`,
    )
    .run({ ...checkpoint, skipped: JSON.stringify(checkpoint.skipped), json });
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

/** Undefined for a checkpoint that was imported, or taken by an earlier baton. */
export function selectMetadata(db: Database, id: number): SnapshotMetadata | undefined {
  const sql = 'SELECT json FROM snapshot_metadata WHERE id = (SELECT metadata_id FROM checkpoints WHERE id = ?)';
  const json = db.prepare<[number], string>(sql).pluck().get(id);
  return json === undefined ? undefined : JSON.parse(json);
}

export type Milestone = Pick<Checkpoint, 'id' | 'kind' | 'sessionId' | 'tree' | 'createdAt'>;

/** The states that a worktree went through after one checkpoint, up to another or the last. Oldest first. */
export function selectMilestones(db: Database, worktree: string, afterId: number, untilId?: number): Milestone[] {
  return db
    .prepare<[string, number, number], Milestone>(
      `SELECT id, kind, session_id AS sessionId, tree, created_at AS createdAt FROM checkpoints
       WHERE worktree = ? AND id > ? AND id <= ? AND kind <> 'imported' ORDER BY id`,
    )
    .all(worktree, afterId, untilId ?? Number.MAX_SAFE_INTEGER);
}

/** The turns of this one's session that come straight before it. */
export function selectEarlierTurns(db: Database, { id, sessionId }: Checkpoint): { count: number; firstId: number } {
  return db
    .prepare(
      `SELECT count(*) - 1 AS count, min(id) AS firstId FROM checkpoints WHERE id <= @id AND id > coalesce((
         SELECT id FROM checkpoints WHERE id < @id AND NOT (kind = 'turn' AND session_id IS @sessionId)
         ORDER BY id DESC LIMIT 1), 0)`,
    )
    .get({ id, sessionId }) as { count: number; firstId: number };
}
