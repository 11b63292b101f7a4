import type { TaskDetail } from '../../src/core/tasks/read.ts';
import { activateTask, closeTask } from '../../src/core/tasks/status.ts';
import { clip, oneLine } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Outcome } from '../../store/dialog.ts';
import { reads } from '../../store/reads.ts';
import { conversationName } from '../parts/conversations.ts';
import { adopt } from './adopt.ts';

export function taskName({ id, title }: Pick<TaskDetail, 'id' | 'title'>): string {
  return `#${id} ${oneLine(title)}`;
}

export function activeTask({ cache }: Dashboard): TaskDetail | undefined {
  return cache.now(reads.overview).task ?? undefined;
}

async function start(dashboard: Dashboard, fields: Record<string, string>): Promise<TaskDetail> {
  const { startTask } = await import('../../src/core/tasks/start.ts');
  const task = await startTask(dashboard.project, fields);
  dashboard.cache.catchUp();
  dashboard.view.reveal('tasks', String(task.id));
  dashboard.notice.say('done', `Started ${taskName(task)}.`);
  return task;
}

const TITLE = { label: 'Title', placeholder: 'what is to be done, in a few words', required: true };
const OBJECTIVE = { label: 'Objective', placeholder: 'the whole request, typed or pasted' };
const DONE_WHEN = { label: 'Done when', placeholder: 'how to tell that it is finished' };

export function askForNewTask(dashboard: Dashboard): void {
  dashboard.dialog.form({
    title: 'New task',
    verb: 'start',
    fields: [TITLE, OBJECTIVE, DONE_WHEN],
    submit: async (title, objective, doneWhen) => void (await start(dashboard, { title, objective, doneWhen })),
  });
}

type Next = (task: TaskDetail) => Outcome;

function askForTitle(dashboard: Dashboard, why: string, next: Next): void {
  dashboard.dialog.form({
    title: 'What are you working on?',
    intro: `${why} A title is enough.`,
    verb: 'continue',
    fields: [TITLE],
    submit: async (title) => {
      const started = await start(dashboard, { title });
      // The task exists by now, so a later failure must not bring this form back.
      await Promise.resolve(next(started)).catch(dashboard.notice.fail);
    },
  });
}

async function askForTask(dashboard: Dashboard, why: string, next: Next): Promise<void> {
  const conversation = await reads.outside.load(dashboard.project);
  if (!conversation) return askForTitle(dashboard, why, next);
  const take = async (): Promise<void> => {
    await adopt(dashboard, conversation, false);
    await withTask(dashboard, why, next);
  };
  dashboard.dialog.menu({
    title: 'What are you working on?',
    intro: `${why} The latest work here is ${conversationName(conversation)}.`,
    choices: [
      { label: 'Make the task from that conversation', shortcut: 'y', run: take },
      { label: 'Something else', shortcut: 'n', run: () => askForTitle(dashboard, why, next) },
    ],
  });
}

/** Goes on with the active task. A newcomer has none, and is offered the latest conversation or asked for a title. */
export function withTask(dashboard: Dashboard, why: string, next: Next): Outcome {
  const task = activeTask(dashboard);
  return task ? next(task) : askForTask(dashboard, why, next);
}

/** What a brief is about. It has no task yet where a launch would make one from a conversation. */
export interface Subject {
  taskId?: number;
  name: string;
}

/** Like `withTask`, but takes the latest conversation without asking, and without storing anything. */
export async function withSubject(
  dashboard: Dashboard,
  why: string,
  next: (subject: Subject) => Outcome,
): Promise<void> {
  const withIt: Next = (task) => next({ taskId: task.id, name: taskName(task) });
  const task = activeTask(dashboard);
  if (task) return withIt(task);
  const conversation = await reads.outside.load(dashboard.project);
  return conversation ? next({ name: conversationName(conversation) }) : askForTitle(dashboard, why, withIt);
}

export function askForEdit({ project, dialog, notice }: Dashboard, task: TaskDetail): void {
  dialog.form({
    title: `Edit task #${task.id}`,
    fields: [
      { ...TITLE, initial: task.title },
      { ...OBJECTIVE, initial: task.objective },
      { ...DONE_WHEN, initial: task.doneWhen ?? '' },
    ],
    submit: async (title, objective, doneWhen) => {
      const { updateTask } = await import('../../src/core/tasks/update.ts');
      // Only what was edited is sent, so that another writer's change to the rest stands.
      updateTask(project, {
        id: task.id,
        ...(title !== task.title && { title }),
        ...(objective !== task.objective && { objective }),
        ...(doneWhen !== (task.doneWhen ?? '') && { doneWhen }),
      });
      notice.say('done', `Saved task #${task.id}.`);
    },
  });
}

export async function activate({ project, notice }: Dashboard, task: TaskDetail): Promise<void> {
  notice.say('done', `${taskName(await activateTask(project, task.id))} is now the active task.`);
}

export function askToClose(dashboard: Dashboard, task: TaskDetail, status: 'completed' | 'cancelled'): void {
  const verb = status === 'completed' ? 'Complete' : 'Cancel';
  const { remaining, issues } = task.progress;
  const open =
    remaining.length + issues.length > 0 ? ` Still open: steps ${remaining.length}, issues ${issues.length}.` : '';
  const close = async (): Promise<void> => {
    const { completeTask } = await import('../../src/core/tasks/complete.ts');
    let unverified: string | null = null;
    if (status === 'completed') ({ unverified } = await completeTask(dashboard.project, task.id));
    else closeTask(dashboard.project, status, task.id);
    const sentences = [`Task #${task.id} is ${status}.`, unverified, 'To reopen it, press a on screen 2.'];
    dashboard.notice.say(unverified ? 'warning' : 'done', sentences.filter(Boolean).join(' '));
  };
  dashboard.dialog.menu({
    title: `${verb} task #${task.id}?`,
    intro: `${oneLine(clip(task.title, 100))}\nIts journal and checkpoints are kept.${open}`,
    choices: [
      { label: `${verb} it`, shortcut: 'y', run: close },
      { label: 'Keep it open', shortcut: 'n', run: () => {} },
    ],
  });
}
