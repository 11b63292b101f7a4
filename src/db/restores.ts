import type { Restore, RestoreStep } from '../domain/restore.ts';
import type { Database } from './connection.ts';

type Row = Omit<Restore, 'rolledBack'> & { rolledBack: string };

function select(db: Database, condition: string, ...values: (string | number)[]): Restore[] {
  return db
    .prepare<unknown[], Row>(
      `SELECT id, task_id AS taskId, worktree, checkpoint_id AS checkpointId, safety_id AS safetyId, status, undoes,
         rolled_back AS rolledBack, started_at AS startedAt, ended_at AS endedAt
       FROM restores WHERE ${condition} ORDER BY id`,
    )
    .all(...values)
    .map((row) => ({ ...row, rolledBack: JSON.parse(row.rolledBack) }));
}

export function insertRestore(db: Database, restore: Omit<Restore, 'id'>, steps: readonly RestoreStep[]): Restore {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO restores (task_id, worktree, checkpoint_id, safety_id, status, undoes, rolled_back, started_at,
         ended_at, steps)
       VALUES (@taskId, @worktree, @checkpointId, @safetyId, @status, @undoes, @rolledBack, @startedAt, @endedAt, @steps)`,
    )
    .run({ ...restore, rolledBack: JSON.stringify(restore.rolledBack), steps: JSON.stringify(steps) });
  return { id: Number(lastInsertRowid), ...restore };
}

export function closeRestore(db: Database, id: number, status: Restore['status'], endedAt: string): void {
  db.prepare('UPDATE restores SET status = ?, ended_at = ? WHERE id = ?').run(status, endedAt, id);
}

export function selectOpenRestore(db: Database, worktree: string): Restore | undefined {
  return select(db, `worktree = ? AND status = 'open'`, worktree)[0];
}

export function selectRestoreOfSafety(db: Database, safetyId: number): Restore | undefined {
  return select(db, 'safety_id = ?', safetyId)[0];
}

/** Oldest first. */
export function selectRestores(db: Database, worktree: string): Restore[] {
  return select(db, 'worktree = ?', worktree);
}

export function selectRestoreSteps(db: Database, id: number): RestoreStep[] {
  return JSON.parse(db.prepare<[number], string>('SELECT steps FROM restores WHERE id = ?').pluck().get(id) ?? '[]');
}
