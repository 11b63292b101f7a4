import { providerLabel } from '../../src/core/providers/label.ts';
import type { SessionOutcome } from '../../src/core/sessions/finish.ts';
import type { Launch } from '../../src/core/sessions/plan.ts';
import type { LaunchInput } from '../../src/core/sessions/target.ts';
import { activateTask } from '../../src/core/tasks/status.ts';
import { asBatonError } from '../../src/domain/errors.ts';
import { describeEnd } from '../../src/domain/session.ts';
import { count } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { sessionLength } from '../parts/labels.ts';
import { adoptionNotice } from './adopt.ts';
import { withoutCheck } from './check.ts';
import { FIRST_SNAPSHOT } from './checkpoint.ts';
import { askQuestion } from './question.ts';
import { activeTask } from './task.ts';

export interface LaunchRequest extends LaunchInput {
  provider: string;
  /** The task that the user saw when choosing. Absent where the launch adopts a conversation. */
  taskId?: number;
}

const NAMED_FILES = 3;

function describeChanges({ changes }: SessionOutcome): string {
  if (!changes) return 'What it changed is unknown.';
  if (changes.length === 0) return 'It changed no files.';
  const names = changes.slice(0, NAMED_FILES).map(({ path }) => path);
  return `It changed ${count(changes.length, 'file')}: ${names.join(', ')}${changes.length > NAMED_FILES ? ', …' : '.'}`;
}

async function report(
  { cache, notice, view }: Dashboard,
  outcome: SessionOutcome,
  launched: Launch | undefined,
): Promise<void> {
  const { warningsOf } = await import('../../src/domain/brief/frame.ts');
  const { session, changes } = outcome;
  const notices = [...outcome.notices, ...(launched ? warningsOf(launched.facts) : [])];
  const problems = [...(session.handoff?.status === 'missed' ? ['It did not receive the brief.'] : []), ...notices];
  const sentences = [
    launched?.adoption && adoptionNotice(launched.adoption),
    `${providerLabel(session.provider)} ${describeEnd(session)} after ${sessionLength(session)}.`,
    describeChanges(outcome),
    session.entries.length > 0 && `It wrote ${count(session.entries.length, 'journal entry', 'journal entries')}.`,
    ...problems,
    changes?.length && 'Screen 4 has the diff.',
  ];
  cache.catchUp();
  view.reveal('history', `session ${session.id}`);
  const troubled = problems.length > 0 || session.exitCode !== 0;
  notice.say(troubled ? 'warning' : 'done', sentences.filter(Boolean).join(' '));
}

function offerNewConversation(dashboard: Dashboard, why: string, request: LaunchRequest): void {
  const mode = request.mode === 'switch' ? 'switch' : 'run';
  const anew: LaunchRequest = { ...request, session: undefined, mode, newSession: true };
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
  await withoutCheck(dashboard, `start ${providerLabel(request.provider)}`, () => handOver(dashboard, request));
}

async function handOver(dashboard: Dashboard, request: LaunchRequest): Promise<void> {
  const { project, terminal, notice, cache } = dashboard;
  const { taskId, ...input } = request;
  const label = providerLabel(input.provider);
  notice.say('busy', `Starting ${label}…`);
  let launched: Launch | undefined;
  try {
    const outcome = await terminal.launch(async (lend) => {
      const { launchSession } = await import('../../src/core/sessions/launch.ts');
      cache.catchUp();
      if (input.session === undefined && taskId !== undefined && activeTask(dashboard)?.id !== taskId) {
        await activateTask(project, taskId);
      }
      return launchSession(project, input, {
        onFirstSnapshot: () => notice.say('busy', FIRST_SNAPSHOT),
        onEnding: () => notice.say('busy', 'Ending the other agent…'),
        lendTerminal: (run, planned) => {
          launched = planned;
          return lend(() => run().finally(() => notice.say('busy', `Taking a checkpoint of what ${label} left…`)));
        },
      });
    });
    await report(dashboard, outcome, launched);
  } catch (error) {
    const { Question } = await import('../../src/core/sessions/questions.ts');
    notice.clear();
    if (error instanceof Question) {
      return askQuestion(dashboard, error, (answer) => launch(dashboard, { ...request, ...answer.input }));
    }
    const { code, message } = asBatonError(error);
    if (code !== 'conversation_gone' && code !== 'no_conversation') throw error;
    offerNewConversation(dashboard, message, request);
  } finally {
    cache.renew('tick', 'worktree', 'write', 'log');
  }
}
