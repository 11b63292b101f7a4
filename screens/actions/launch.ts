import { providerLabel } from '../../src/core/providers/label.ts';
import type { SessionOutcome } from '../../src/core/sessions/finish.ts';
import type { LaunchInput } from '../../src/core/sessions/target.ts';
import { activateTask } from '../../src/core/tasks/status.ts';
import { asBatonError } from '../../src/domain/errors.ts';
import { describeEnd } from '../../src/domain/session.ts';
import { count } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { sessionLength } from '../parts/labels.ts';
import { FIRST_SNAPSHOT } from './checkpoint.ts';
import { activeTask } from './task.ts';

export interface LaunchRequest extends LaunchInput {
  provider: string;
  /** The task that the user saw when choosing. */
  taskId: number;
}

const NAMED_FILES = 3;

function describeChanges({ changes }: SessionOutcome): string {
  if (!changes) return 'What it changed is unknown.';
  if (changes.length === 0) return 'It changed no files.';
  const names = changes.slice(0, NAMED_FILES).map(({ path }) => path);
  return `It changed ${count(changes.length, 'file')}: ${names.join(', ')}${changes.length > NAMED_FILES ? ', …' : '.'}`;
}

function report({ notice, view }: Dashboard, outcome: SessionOutcome): void {
  const { session, changes, notices } = outcome;
  const problems = [...(session.handoff?.status === 'delivered' ? [] : ['It did not receive the brief.']), ...notices];
  const sentences = [
    `${providerLabel(session.provider)} ${describeEnd(session)} after ${sessionLength(session)}.`,
    describeChanges(outcome),
    session.entries.length > 0 && `It wrote ${count(session.entries.length, 'journal entry', 'journal entries')}.`,
    ...problems,
    changes?.length && 'Screen 4 has the diff.',
  ];
  view.reveal('history', `session ${session.id}`);
  const troubled = problems.length > 0 || session.exitCode !== 0;
  notice.say(troubled ? 'warning' : 'done', sentences.filter(Boolean).join(' '));
}

function offerNewConversation(dashboard: Dashboard, why: string, { provider, mode, taskId }: LaunchRequest): void {
  const anew: LaunchRequest = { provider, taskId, mode: mode === 'switch' ? 'switch' : 'run', newSession: true };
  dashboard.dialog.menu({
    title: 'Start a new conversation?',
    intro: why,
    choices: [
      { label: 'Start a new one, with the brief', shortcut: 'y', run: () => launch(dashboard, anew) },
      { label: 'Not now', shortcut: 'n', run: () => {} },
    ],
  });
}

/** Hands the terminal to a provider, and says what it did once it has exited. */
export async function launch(dashboard: Dashboard, request: LaunchRequest): Promise<void> {
  const { project, terminal, notice, cache } = dashboard;
  const { taskId, ...input } = request;
  const label = providerLabel(input.provider);
  notice.say('busy', `Starting ${label}…`);
  try {
    const outcome = await terminal.launch(async (lend) => {
      const { launchSession } = await import('../../src/core/sessions/launch.ts');
      cache.catchUp();
      if (input.session === undefined && activeTask(dashboard)?.id !== taskId) await activateTask(project, taskId);
      return launchSession(project, input, {
        onFirstSnapshot: () => notice.say('busy', FIRST_SNAPSHOT),
        lendTerminal: (run) =>
          lend(() => run().finally(() => notice.say('busy', `Taking a checkpoint of what ${label} left…`))),
      });
    });
    report(dashboard, outcome);
  } catch (error) {
    const { code, message } = asBatonError(error);
    if (code !== 'conversation_gone' && code !== 'no_conversation') throw error;
    notice.clear();
    offerNewConversation(dashboard, message, request);
  } finally {
    cache.renew('tick', 'worktree', 'write');
  }
}
