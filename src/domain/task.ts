import { clip } from './text.ts';

/** A task is `pending` until it is first activated. */
export const TASK_STATUSES = ['pending', 'in_progress', 'blocked', 'completed', 'cancelled'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export interface Task {
  id: number;
  title: string;
  objective: string;
  doneWhen: string | null;
  ticket: string | null;
  status: TaskStatus;
  /** HEAD when the task began; null in a plain folder or before the first commit. */
  baseCommit: string | null;
  /** The branch that it began on. */
  branch: string | null;
  createdAt: string;
  updatedAt: string;
}

/** A row of the task list: without the objective, which can be very long. */
export interface TaskSummary extends Pick<Task, 'id' | 'title' | 'ticket' | 'status' | 'createdAt' | 'updatedAt'> {
  /** Whether it is this worktree's active task. */
  active: boolean;
}

export function isClosed(task: Pick<Task, 'status'>): boolean {
  return task.status === 'completed' || task.status === 'cancelled';
}

const DERIVED_TITLE_LENGTH = 80;

export function titleFrom(objective: string): string {
  const [firstLine = ''] = objective.split('\n', 1);
  return clip(firstLine.replace(/^#+\s+/, '').trim(), DERIVED_TITLE_LENGTH);
}

/** For a task that is not stored yet. */
export function blankTask(id: number, now: string): Task {
  const unset = { doneWhen: null, ticket: null, baseCommit: null, branch: null };
  return { id, title: '', objective: '', status: 'in_progress', ...unset, createdAt: now, updatedAt: now };
}
