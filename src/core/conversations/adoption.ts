import type { Database } from '../../db/connection.ts';
import { recordConversation, selectOwners } from '../../db/conversations.ts';
import { insertSession } from '../../db/sessions.ts';
import { insertTask, selectNextTaskId, setActiveTask } from '../../db/tasks.ts';
import { BatonError } from '../../domain/errors.ts';
import type { NativeConversation } from '../../domain/log/events.ts';
import { shortId } from '../../domain/session.ts';
import { blankTask, type Task, titleFrom } from '../../domain/task.ts';
import { readCommitBefore } from '../../git/commits.ts';
import { now } from '../../system/clock.ts';
import type { Project } from '../project/project.ts';
import { providerLabel } from '../providers/label.ts';

/** A conversation that is about to join a task. Until `storeAdoption`, nothing is written. */
export interface Adoption {
  conversation: NativeConversation;
  task: Task;
  /** Whether the task is made from the conversation, and so is not stored yet. */
  makesTask: boolean;
}

export function refuseIfOwned(db: Database, { nativeId }: NativeConversation): void {
  const taskId = selectOwners(db, nativeId)[0]?.taskId;
  if (taskId === undefined) return;
  const hint = `\`baton task activate ${taskId}\` goes on with it.`;
  throw new BatonError('bad_input', `Conversation ${shortId(nativeId)} already belongs to task ${taskId}.`, hint);
}

/** The task began when the conversation did, so the commits that it made count as the task's. */
export async function draftAdoption(project: Project, conversation: NativeConversation): Promise<Adoption> {
  const { location } = project;
  const { firstRequest, startedAt, provider } = conversation;
  const task: Task = {
    ...blankTask(selectNextTaskId(project.db), now()),
    title: titleFrom(firstRequest) || `A conversation with ${providerLabel(provider)}`,
    objective: firstRequest,
    // The brief says so itself when Git cannot answer.
    baseCommit: location.git ? await readCommitBefore(location, startedAt).catch(() => null) : null,
  };
  return { conversation, task, makesTask: true };
}

export function storeAdoption(db: Database, worktree: string, adoption: Adoption): { task: Task; sessionId: number } {
  const { conversation, makesTask } = adoption;
  refuseIfOwned(db, conversation);
  const task = makesTask ? insertTask(db, adoption.task) : adoption.task;
  setActiveTask(db, worktree, task.id);
  const { provider, startedAt } = conversation;
  const session = insertSession(db, {
    taskId: task.id,
    worktree,
    provider,
    startedAt,
    status: 'adopted',
    binding: null,
  });
  recordConversation(db, session.id, conversation);
  return { task, sessionId: session.id };
}
