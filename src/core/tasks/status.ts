import { deactivateTask, saveTask, setActiveTask } from '../../db/tasks.ts';
import type { Task } from '../../domain/task.ts';
import { now } from '../../system/clock.ts';
import type { Project } from '../project/project.ts';
import { readBeginning } from './beginning.ts';
import { requireOpenTask, requireTask } from './read.ts';

/** Makes it this worktree's task, and reopens it if it was closed. */
export async function activateTask(project: Project, id: number): Promise<Task> {
  // Work on a pending task begins now, not when it was written down.
  const beginning = requireTask(project, id).status === 'pending' ? await readBeginning(project) : {};
  return project.write((db) => {
    const task: Task = { ...requireTask(project, id), ...beginning, status: 'in_progress', updatedAt: now() };
    saveTask(db, task);
    setActiveTask(db, project.location.worktree, id);
    return task;
  });
}

export function closeTask(project: Project, status: 'completed' | 'cancelled', id?: number): Task {
  const { id: taskId } = requireOpenTask(project, id);
  return project.write((db) => {
    const task: Task = { ...requireOpenTask(project, taskId), status, updatedAt: now() };
    saveTask(db, task);
    deactivateTask(db, taskId);
    return task;
  });
}
