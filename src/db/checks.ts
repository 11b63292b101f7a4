import type { Check, NestedStates } from '../domain/check.ts';
import type { Database } from './connection.ts';

type Row = Omit<Check, 'voidedBy'> & { voidedBy: string | null };

const SELECT = `SELECT id, task_id AS taskId, worktree, name, command, tree, result, exit_code AS exitCode,
  started_at AS startedAt, ended_at AS endedAt, voided_by AS voidedBy, output FROM checks`;

/** For each name in a worktree. Enough to come back fresh after a restore, and bounded in size. */
const KEPT = 100;

function fromRow(row: Row): Check {
  return { ...row, voidedBy: row.voidedBy === null ? null : JSON.parse(row.voidedBy) };
}

export function insertCheck(db: Database, check: Omit<Check, 'id'>, nested: NestedStates = []): Check {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO checks (task_id, worktree, name, command, tree, result, exit_code, started_at, ended_at, voided_by,
         output, nested)
       VALUES (@taskId, @worktree, @name, @command, @tree, @result, @exitCode, @startedAt, @endedAt, @voidedBy,
         @output, @nested)`,
    )
    .run({ ...check, voidedBy: check.voidedBy && JSON.stringify(check.voidedBy), nested: JSON.stringify(nested) });
  db.prepare(
    `DELETE FROM checks WHERE id IN (
       SELECT id FROM checks WHERE worktree = ? AND name = ? ORDER BY id DESC LIMIT -1 OFFSET ${KEPT})`,
  ).run(check.worktree, check.name);
  return { id: Number(lastInsertRowid), ...check };
}

/** The last run of each name. */
export function selectLatestChecks(db: Database, worktree: string): Check[] {
  return db
    .prepare<[string], Row>(
      `${SELECT} WHERE id IN (SELECT max(id) FROM checks WHERE worktree = ? GROUP BY name) ORDER BY id`,
    )
    .all(worktree)
    .map(fromRow);
}

/** The last run of each name that saw exactly this tree from start to end. */
export function selectChecksOfTree(db: Database, worktree: string, tree: string, nested: NestedStates): Check[] {
  return db
    .prepare<[string, string, string], Row>(
      `${SELECT} WHERE id IN (
         SELECT max(id) FROM checks WHERE worktree = ? AND tree = ? AND nested = ? AND voided_by IS NULL GROUP BY name)`,
    )
    .all(worktree, tree, JSON.stringify(nested))
    .map(fromRow);
}

export function selectNestedStates(db: Database, id: number): NestedStates {
  return JSON.parse(db.prepare<[number], string>('SELECT nested FROM checks WHERE id = ?').pluck().get(id) ?? '[]');
}
