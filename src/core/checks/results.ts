import { selectLastSession } from '../../db/sessions.ts';
import type { JudgedCheck } from '../../domain/check.ts';
import type { Entry } from '../../domain/journal.ts';
import type { Project } from '../project/project.ts';
import type { TaskDetail } from '../tasks/read.ts';
import type { ObservedResult } from './observed.ts';
import { readChecks } from './read.ts';

/** What is known of the tests, kept apart by how it is known. */
export interface Results {
  verified: JudgedCheck[];
  observed: ObservedResult[];
  /** The journal's latest test report. */
  reported: Entry | null;
}

async function observe(project: Project, taskId: number): Promise<ObservedResult[]> {
  if (!selectLastSession(project.db, taskId)) return [];
  return (await import('./observed.ts')).readObservedResults(project, taskId);
}

export async function readResults(project: Project, task: TaskDetail | null): Promise<Results> {
  // Broken settings are reported by whatever needs them, and must not hide where the task stands.
  const [verified, observed] = await Promise.all([
    readChecks(project, task),
    task ? observe(project, task.id).catch(() => []) : [],
  ]);
  return { verified, observed, reported: task?.progress.tests.at(-1) ?? null };
}
