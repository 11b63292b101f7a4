import { selectLastActivity, selectLastSession } from '../../db/sessions.ts';
import { BatonError } from '../../domain/errors.ts';
import type { NativeConversation } from '../../domain/log/events.ts';
import type { Task } from '../../domain/task.ts';
import type { Settings } from '../../system/settings.ts';
import type { Project } from '../project/project.ts';
import { findActiveTask } from '../tasks/read.ts';
import { type Adoption, draftAdoption } from './adoption.ts';
import { findUnrecognised, listNativeConversations } from './native.ts';

/** `later` goes on without it, and leaves it to be adopted some other time. */
export const OUTSIDE_CHOICES = ['attach', 'new-task', 'ignore', 'later'] as const;
export type OutsideChoice = (typeof OUTSIDE_CHOICES)[number];

/** The task that a brief is to be about, and what becomes of a conversation outside it. */
export interface Subject {
  task: Task;
  adoption?: Adoption;
  /** A newer conversation that is not being adopted: ignored, or still to be decided on. */
  outside?: NativeConversation;
  /** Other recent conversations here that belong to no task. */
  others?: NativeConversation[];
}

/** Conversations this recent are worth a mention, even from before the task. */
const RECENT_MS = 24 * 60 * 60 * 1000;
const MAX_MENTIONED = 3;

type Scope = { provider?: string; settings?: Settings };

/** When the work that baton knows of last began. */
function knownUntil(project: Project): string | undefined {
  const { db, location } = project;
  const task = findActiveTask(project);
  const known = task
    ? [task.createdAt, selectLastSession(db, task.id)?.startedAt]
    : [selectLastActivity(db, location.worktree)];
  return known
    .filter((time) => time !== undefined)
    .sort()
    .at(-1);
}

/** This worktree's latest conversation, if it belongs to no task and is newer than the work that baton knows of. */
export async function findOutsideConversation(
  project: Project,
  { provider, settings }: Scope = {},
): Promise<NativeConversation | undefined> {
  const filter = { limit: 1, updatedAfter: knownUntil(project), skipIgnored: true, provider };
  return (await listNativeConversations(project, filter, settings))[0];
}

/** The same, and beside it the recent conversations that the task would go on without. */
async function surveyOutside(
  project: Project,
  { provider, settings }: Scope,
): Promise<Pick<Subject, 'outside' | 'others'>> {
  const known = knownUntil(project);
  const recent = new Date(Date.now() - RECENT_MS).toISOString();
  const updatedAfter = known && [known, recent].sort()[0];
  const found = await listNativeConversations(
    project,
    { limit: MAX_MENTIONED + 1, updatedAfter, skipIgnored: true, provider },
    settings,
  );
  const outside = found[0] && found[0].updatedAt > (known ?? '') ? found[0] : undefined;
  const others = found.filter((conversation) => conversation !== outside && conversation.updatedAt > recent);
  return { outside, others: others.slice(0, MAX_MENTIONED) };
}

async function noTask(project: Project, settings: Settings): Promise<BatonError> {
  const [problem] = await findUnrecognised(project, settings);
  const message = ['No task is active here, and there is no new conversation to make one from.', problem]
    .join(' ')
    .trim();
  return new BatonError('no_task', message, 'Start one with `baton task start "<title>"`.');
}

/** The active task; or, where there is none, one made from the latest conversation. Writes nothing. */
export async function findSubject(
  project: Project,
  settings: Settings,
  options: { choice?: OutsideChoice; provider?: string },
): Promise<Subject> {
  const { choice, provider } = options;
  const task = findActiveTask(project);
  const { outside: conversation, others } = await surveyOutside(project, { provider, settings });
  if (conversation && choice !== 'ignore' && (!task || choice === 'new-task')) {
    const adoption = await draftAdoption(project, conversation);
    return { task: adoption.task, adoption, others };
  }
  if (!task) throw await noTask(project, settings);
  if (conversation && choice === 'attach') return { task, adoption: { conversation, task, makesTask: false }, others };
  return { task, outside: conversation, others };
}
