import type { Adoption } from '../../src/core/conversations/adoption.ts';
import type { NativeConversation } from '../../src/domain/log/events.ts';
import type { Task } from '../../src/domain/task.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Outcome } from '../../store/dialog.ts';
import { conversationName } from '../parts/conversations.ts';

/** Short, since it shares a notice with what the session did. */
export function adoptionNotice({ conversation, task, makesTask }: Adoption): string {
  const name = conversationName(conversation, 40);
  return makesTask ? `Made task #${task.id} from ${name}.` : `Attached ${name} to task #${task.id}.`;
}

export async function adopt(dashboard: Dashboard, { nativeId }: NativeConversation, attach: boolean): Promise<void> {
  const { project, cache, view, notice } = dashboard;
  const { adoptConversation } = await import('../../src/core/conversations/adopt.ts');
  const adopted = await adoptConversation(project, { nativeId, attach });
  cache.catchUp();
  view.reveal('history', `session ${adopted.id}`);
  notice.say('done', adoptionNotice(adopted));
}

/** With no active task there is nothing to ask: the conversation makes one. */
export function askWhereItGoes(
  { dialog }: Dashboard,
  conversation: NativeConversation,
  active: Task | undefined,
  next: (attach: boolean) => Outcome,
): Outcome {
  if (!active) return next(false);
  dialog.menu({
    title: 'Which task is it part of?',
    intro: `This is ${conversationName(conversation)}.`,
    choices: [
      { label: `Attach it to task #${active.id}`, shortcut: 'a', run: () => next(true) },
      { label: 'Make a new task from it', shortcut: 'n', run: () => next(false) },
    ],
  });
}
