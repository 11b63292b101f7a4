import { selectJournal } from '../../db/entries.ts';
import { selectActiveTaskId, selectTask, selectTasks } from '../../db/tasks.ts';
import { BatonError } from '../../domain/errors.ts';
import { type Entry, foldJournal, type Progress } from '../../domain/journal.ts';
import { isClosed, type Task, type TaskStatus, type TaskSummary } from '../../domain/task.ts';
import { found, rowLimit } from '../listing.ts';
import type { Project } from '../project/project.ts';

export interface TaskDetail extends Task {
  active: boolean;
  progress: Progress;
  journal: Entry[];
}

export function activeTaskId(project: Project): number | undefined {
  return selectActiveTaskId(project.db, project.location.worktree);
}

export function findActiveTask(project: Project): Task | undefined {
  const id = activeTaskId(project);
  return id === undefined ? undefined : selectTask(project.db, id);
}

/** The task with this id, or else the active one. */
export function requireTask(project: Project, id?: number): Task {
  if (id !== undefined) return found(selectTask(project.db, id), 'task', id);
  const task = findActiveTask(project);
  if (task) return task;
  throw new BatonError('no_task', 'No task is active here.', 'Start one with `baton task start "<title>"`.');
}

export function requireOpenTask(project: Project, id?: number): Task {
  const task = requireTask(project, id);
  if (!isClosed(task)) return task;
  throw new BatonError(
    'task_closed',
    `Task ${task.id} is ${task.status}.`,
    `\`baton task activate ${task.id}\` reopens it.`,
  );
}

export function describeTask(project: Project, task: Task): TaskDetail {
  const journal = selectJournal(project.db, task.id);
  return { ...task, active: task.id === activeTaskId(project), progress: foldJournal(journal), journal };
}

export function showTask(project: Project, id?: number): TaskDetail {
  return describeTask(project, requireTask(project, id));
}

export function listTasks(project: Project, options: { status?: TaskStatus; limit?: number } = {}): TaskSummary[] {
  const activeId = activeTaskId(project) ?? null;
  return selectTasks(project.db, { activeId, status: options.status ?? null, limit: rowLimit(options) });
}
