import { selectLastActivity, selectLastSession } from '../../db/sessions.ts';
import type { NativeConversation } from '../../domain/log/events.ts';
import type { Task } from '../../domain/task.ts';
import type { Settings } from '../../system/settings.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { findActiveTask, requireTask } from '../tasks/read.ts';
import { type Adoption, draftAdoption } from './adoption.ts';
import { listNativeConversations } from './native.ts';

export const OUTSIDE_CHOICES = ['attach', 'new-task', 'ignore'] as const;
export type OutsideChoice = (typeof OUTSIDE_CHOICES)[number];

/** The task that a brief is to be about, and what becomes of a conversation outside it. */
export interface Subject {
  task: Task;
  adoption?: Adoption;
  /** A newer conversation that is not being adopted: ignored, or still to be decided on. */
  outside?: NativeConversation;
}

/** This worktree's latest conversation, if it belongs to no task and is newer than the work that baton knows of. */
export async function findOutsideConversation(
  project: Project,
  options: { provider?: string; settings?: Settings } = {},
): Promise<NativeConversation | undefined> {
  const { db, location } = project;
  const task = findActiveTask(project);
  const known = task
    ? [task.createdAt, selectLastSession(db, task.id)?.startedAt]
    : [selectLastActivity(db, location.worktree)];
  const updatedAfter = known
    .filter((time) => time !== undefined)
    .sort()
    .at(-1);
  const settings = options.settings ?? (await loadSettings(location.root));
  const filter = { limit: 1, updatedAfter, skipIgnored: true, provider: options.provider };
  return (await listNativeConversations(project, filter, settings))[0];
}

/** The active task; or, where there is none, one made from the latest conversation. Writes nothing. */
export async function findSubject(
  project: Project,
  settings: Settings,
  options: { choice?: OutsideChoice; provider?: string },
): Promise<Subject> {
  const { choice, provider } = options;
  const task = findActiveTask(project);
  const conversation = await findOutsideConversation(project, { provider, settings });
  if (conversation && choice !== 'ignore' && (!task || choice === 'new-task')) {
    const adoption = await draftAdoption(project, conversation);
    return { task: adoption.task, adoption };
  }
  if (task && conversation && choice === 'attach') return { task, adoption: { conversation, task, makesTask: false } };
  return { task: requireTask(project), outside: conversation };
}
