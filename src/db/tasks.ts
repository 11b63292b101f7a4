import type { Task, TaskStatus, TaskSummary } from '../domain/task.ts';
import type { Database } from './connection.ts';

const SUMMARY = 'id, title, ticket, status, created_at AS createdAt, updated_at AS updatedAt';

export function insertTask(db: Database, task: Omit<Task, 'id'>): Task {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO tasks (title, objective, done_when, ticket, status, base_commit, branch, created_at, updated_at)
       VALUES (@title, @objective, @doneWhen, @ticket, @status, @baseCommit, @branch, @createdAt, @updatedAt)`,
    )
    .run(task);
  return { ...task, id: Number(lastInsertRowid) };
}

export function saveTask(db: Database, task: Task): void {
  db.prepare(
    `UPDATE tasks SET title = @title, objective = @objective, done_when = @doneWhen, status = @status,
       base_commit = @baseCommit, branch = @branch, updated_at = @updatedAt WHERE id = @id`,
  ).run(task);
}

export function selectTask(db: Database, id: number): Task | undefined {
  return db
    .prepare<[number], Task>(
      `SELECT ${SUMMARY}, objective, done_when AS doneWhen, base_commit AS baseCommit, branch FROM tasks WHERE id = ?`,
    )
    .get(id);
}

/** The active task first, then the open ones, each newest first. */
export function selectTasks(
  db: Database,
  filter: { activeId: number | null; status: TaskStatus | null; limit: number },
): TaskSummary[] {
  return db
    .prepare<[typeof filter], Omit<TaskSummary, 'active'>>(
      `SELECT ${SUMMARY} FROM tasks WHERE @status IS NULL OR status = @status
       ORDER BY id IS @activeId DESC, status IN ('completed', 'cancelled'), id DESC LIMIT @limit`,
    )
    .all(filter)
    .map((task) => ({ ...task, active: task.id === filter.activeId }));
}

export function selectActiveTaskId(db: Database, worktree: string): number | undefined {
  return db.prepare<[string], number>('SELECT task_id FROM active_tasks WHERE worktree = ?').pluck().get(worktree);
}

export function setActiveTask(db: Database, worktree: string, taskId: number): void {
  db.prepare('INSERT OR REPLACE INTO active_tasks (worktree, task_id) VALUES (?, ?)').run(worktree, taskId);
}

export function deactivateTask(db: Database, taskId: number): void {
  db.prepare('DELETE FROM active_tasks WHERE task_id = ?').run(taskId);
}

export function selectNextTaskId(db: Database): number {
  return db.prepare('SELECT coalesce(max(id), 0) + 1 FROM tasks').pluck().get() as number;
}
