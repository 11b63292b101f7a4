import { describeUnverified } from '../../domain/check.ts';
import type { Task } from '../../domain/task.ts';
import { readChecks } from '../checks/read.ts';
import type { Project } from '../project/project.ts';
import { closeTask } from './status.ts';

export interface CompletedTask extends Task {
  /** Why the work is not verified; null when it is. */
  unverified: string | null;
}

export async function completeTask(project: Project, id?: number): Promise<CompletedTask> {
  const task = closeTask(project, 'completed', id);
  return { ...task, unverified: describeUnverified(await readChecks(project, task)) ?? null };
}
