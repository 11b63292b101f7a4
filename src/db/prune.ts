import type { Restore } from '../domain/restore.ts';
import type { Prunable } from '../domain/retention.ts';
import type { Database } from './connection.ts';

/** Newest first. */
export function selectPrunables(db: Database): Prunable[] {
  return db
    .prepare<[], Prunable>(
      `SELECT id, task_id AS taskId, session_id AS sessionId, worktree, kind, tree, created_at AS createdAt
       FROM checkpoints ORDER BY id DESC`,
    )
    .all();
}

type RestoreEnds = Pick<Restore, 'checkpointId' | 'safetyId' | 'status'>;

/** Newest first. */
export function selectRestoreEnds(db: Database): RestoreEnds[] {
  const sql = 'SELECT checkpoint_id AS checkpointId, safety_id AS safetyId, status FROM restores ORDER BY id DESC';
  return db.prepare<[], RestoreEnds>(sql).all();
}

/** What the last run of each check saw. A stale check names the files that have changed since. */
export function selectCheckedTrees(db: Database): string[] {
  const sql = 'SELECT tree FROM checks WHERE id IN (SELECT max(id) FROM checks GROUP BY worktree, name)';
  return db.prepare<[], string>(sql).pluck().all();
}

/** Returns the rows as they were stored. */
export function deleteCheckpoints(db: Database, ids: readonly number[]): object[] {
  const rows = db
    .prepare<[string], object>('DELETE FROM checkpoints WHERE id IN (SELECT value FROM json_each(?)) RETURNING *')
    .all(JSON.stringify(ids));
  db.exec(`
    DELETE FROM snapshot_metadata WHERE id NOT IN (SELECT metadata_id FROM checkpoints WHERE metadata_id IS NOT NULL);
    UPDATE restores SET steps = '[]' WHERE steps <> '[]' AND safety_id NOT IN (SELECT id FROM checkpoints)`);
  return rows;
}
