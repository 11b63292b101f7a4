import { providerLabel } from '../../src/core/providers/label.ts';
import type { SessionOutcome } from '../../src/core/sessions/finish.ts';
import type { LaunchInput } from '../../src/core/sessions/target.ts';
import { activateTask } from '../../src/core/tasks/status.ts';
import { asBatonError } from '../../src/domain/errors.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { limitStory } from '../parts/limits.ts';
import { describeOutcome } from '../parts/outcome.ts';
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

/** What is to be said of a relay's sessions. It adds up, since nobody may have been there for the earlier ones. */
interface Report {
  adoption?: string;
  outcomes: SessionOutcome[];
  problems: Set<string>;
}

function tell({ notice }: Dashboard, { adoption, outcomes, problems }: Report, lead?: string): void {
  const last = outcomes.at(-1);
  if (!last) return;
  const sentences = [
    lead,
    adoption,
    ...outcomes.map(describeOutcome),
    ...problems,
    outcomes.some(({ changes }) => changes?.length) && 'Screen 4 has the diff.',
  ];
  const troubled = problems.size > 0 || last.limit || last.session.exitCode !== 0;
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

async function offerSwitch(dashboard: Dashboard, { session, limit }: SessionOutcome): Promise<void> {
  if (!limit) return;
  const best = (await reads.choices.load(dashboard.project)).find((choice) => choice.best);
  // A key that was typed before the offer showed must not send the work to another vendor.
  if (!best || best.limit || best.name === session.provider || dashboard.countdown.isInterrupted()) return;
  const request: LaunchRequest = { mode: 'switch', provider: best.name, taskId: session.taskId };
  dashboard.dialog.menu({
    title: 'Switch',
    intro: `${providerLabel(session.provider)} ${limitStory(limit)}.`,
    choices: [
      { label: `Continue in ${best.label}`, shortcut: 'x', run: () => launch(dashboard, request) },
      { label: 'Not now', shortcut: 'n', run: () => {} },
    ],
  });
}

/** Hands the terminal to a provider, and to the next while a relay goes on. Then it says what they did. */
export async function launch(dashboard: Dashboard, request: LaunchRequest): Promise<void> {
  await withoutCheck(dashboard, `start ${providerLabel(request.provider)}`, () => relay(dashboard, request));
}

async function relay(dashboard: Dashboard, { taskId, ...first }: LaunchRequest): Promise<void> {
  const report: Report = { outcomes: [], problems: new Set() };
  const { runRelay } = await import('../../src/core/relay/run.ts');
  const { describeStep } = await import('../../src/core/relay/next.ts');
  const { outcome, stop } = await runRelay(dashboard.project, first, {
    launch: (input) => {
      const request = { ...input, provider: input.provider ?? first.provider };
      return handOver(dashboard, input === first ? { ...request, taskId } : request, report);
    },
    countDown: (step, until) => dashboard.countdown.run(describeStep(step), until),
  });
  if (stop) tell(dashboard, report, stop);
  else if (outcome) await offerSwitch(dashboard, outcome);
}

async function runSession(dashboard: Dashboard, request: LaunchRequest, report: Report): Promise<SessionOutcome> {
  const { project, terminal, notice, cache, countdown } = dashboard;
  const { taskId, ...input } = request;
  const label = providerLabel(input.provider);
  notice.say('busy', `Starting ${label}…`);
  return terminal.launch(async (lend) => {
    const [{ launchSession }, { describeOthers }, { limitWarnings }, { warningsOf }] = await Promise.all([
      import('../../src/core/sessions/launch.ts'),
      import('../../src/core/conversations/describe.ts'),
      import('../../src/core/limits/warnings.ts'),
      import('../../src/domain/brief/frame.ts'),
    ]);
    cache.catchUp();
    if (input.session === undefined && taskId !== undefined && activeTask(dashboard)?.id !== taskId) {
      await activateTask(project, taskId);
    }
    let limits: string[] = [];
    const outcome = await launchSession(project, input, {
      onFirstSnapshot: () => notice.say('busy', FIRST_SNAPSHOT),
      onEnding: () => notice.say('busy', 'Ending the other agent…'),
      lendTerminal: (run, planned) => {
        const others = describeOthers(planned);
        limits = limitWarnings(planned);
        if (planned.adoption) report.adoption = adoptionNotice(planned.adoption);
        for (const problem of [...warningsOf(planned.facts), ...others]) report.problems.add(problem);
        return lend(() => {
          terminal.warn([...others, ...limits]);
          return run().finally(() => {
            countdown.arm();
            notice.say('busy', `Taking a checkpoint of what ${label} left…`);
          });
        });
      },
    });
    // A full-screen provider covers the warning at once, so it is said again, unless the outcome says as much.
    if (!outcome.limit) for (const warning of limits) report.problems.add(`Before it started: ${warning}`);
    return outcome;
  });
}

/** Undefined when nothing was started, as when there is a question to answer first. */
async function handOver(
  dashboard: Dashboard,
  request: LaunchRequest,
  report: Report,
): Promise<SessionOutcome | undefined> {
  const { terminal, notice, cache, view } = dashboard;
  if (terminal.quitting) return undefined;
  try {
    const outcome = await runSession(dashboard, request, report);
    const { session, notices } = outcome;
    const missed =
      session.handoff?.status === 'missed' ? [`${providerLabel(session.provider)} did not receive the brief.`] : [];
    report.problems = new Set([...missed, ...notices, ...report.problems]);
    report.outcomes.push(outcome);
    cache.catchUp();
    view.reveal('history', `session ${session.id}`);
    tell(dashboard, report);
    return outcome;
  } catch (error) {
    const { Question } = await import('../../src/core/sessions/questions.ts');
    const { code, message } = asBatonError(error);
    notice.clear();
    tell(dashboard, report);
    if (error instanceof Question) {
      askQuestion(dashboard, error, (answer) => launch(dashboard, { ...request, ...answer.input }));
    } else if (code === 'conversation_gone' || code === 'no_conversation') {
      offerNewConversation(dashboard, message, request);
    } else throw error;
    return undefined;
  } finally {
    cache.renew('tick', 'worktree', 'write', 'log');
  }
}
