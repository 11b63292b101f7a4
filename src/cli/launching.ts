import { closeSync, openSync } from 'node:fs';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { describeAdoption, describeOthers } from '../core/conversations/describe.ts';
import { limitWarnings } from '../core/limits/warnings.ts';
import type { Project } from '../core/project/project.ts';
import { describeStep } from '../core/relay/next.ts';
import { runRelay } from '../core/relay/run.ts';
import { dryRunLaunch } from '../core/sessions/dry-run.ts';
import type { SessionOutcome } from '../core/sessions/finish.ts';
import { findHolder, heldError } from '../core/sessions/holder.ts';
import { launchSession } from '../core/sessions/launch.ts';
import { findOutgoingAgents } from '../core/sessions/outgoing.ts';
import type { Launch } from '../core/sessions/plan.ts';
import { refuseUnlaunchable } from '../core/sessions/preflight.ts';
import { Question } from '../core/sessions/questions.ts';
import { findTarget, type LaunchInput } from '../core/sessions/target.ts';
import { findActiveTask } from '../core/tasks/read.ts';
import { startTask } from '../core/tasks/start.ts';
import { activateTask } from '../core/tasks/status.ts';
import { warningsOf } from '../domain/brief/frame.ts';
import { BatonError } from '../domain/errors.ts';
import type { Exit } from '../domain/session.ts';
import { oneLine } from '../domain/text.ts';
import { SNAPSHOT_PROGRESS } from './commands/checkpoint.ts';
import { type ObjectiveFlags, readObjective } from './objective.ts';
import { type JsonOption, present, print, tell } from './output.ts';
import { dryRunView, outcomeView } from './views/launch.ts';
import { taskLine } from './views/task.ts';

const STDIN = 0;
const STDOUT = 1;

export interface LaunchFlags extends JsonOption, Omit<LaunchInput, 'mode'> {
  dryRun?: boolean;
}

export interface StartFlags extends LaunchFlags, ObjectiveFlags {
  task?: number;
  replaceActive?: boolean;
}

/** The provider's own code, or the shell's for a signal. */
function exitCodeOf({ exitCode, signal }: Exit): number {
  return signal ? 128 + constants.signals[signal as NodeJS.Signals] : (exitCode ?? 1);
}

function hasTerminal(): boolean {
  return isatty(STDIN) && isatty(STDOUT);
}

function noTerminal(): BatonError {
  return new BatonError(
    'no_terminal',
    'A provider needs a terminal.',
    'Run this in one, or add --dry-run to see the plan.',
  );
}

function announce(launch: Launch): void {
  const { adoption, resume, provider, task, facts } = launch;
  if (adoption) tell(describeAdoption(adoption, 'done'));
  for (const warning of [...describeOthers(launch), ...warningsOf(facts), ...limitWarnings(launch)])
    tell(`! ${warning}`);
  tell(`${resume ? 'Resuming' : 'Starting'} ${provider.label} on #${task.id} ${task.title}`);
}

async function launchAsking(project: Project, input: LaunchInput): Promise<SessionOutcome> {
  try {
    return await launchSession(project, input, {
      ...SNAPSHOT_PROGRESS,
      onEnding: () => tell('Ending it…'),
      lendTerminal: (run, launch) => {
        announce(launch);
        return run();
      },
    });
  } catch (error) {
    // An agent that is at work under another baton is not ended at one keystroke.
    if (!(error instanceof Question) || error.code === 'worktree_held') throw error;
    const answer = await (await import('./choose.ts')).choose(error.message, error.answers);
    if (!answer) throw new BatonError(error.code, 'Nothing was started.', error.hint);
    return launchAsking(project, { ...input, ...answer.input });
  }
}

export async function launch(project: Project, input: LaunchInput, flags: LaunchFlags): Promise<void> {
  if (flags.dryRun) return present(flags, await dryRunLaunch(project, input), dryRunView);
  if (!hasTerminal()) {
    // Anything else that is wrong would still be wrong in a terminal, so it is said first.
    const [agent] = await findOutgoingAgents(project, await findTarget(project, input));
    throw agent && !input.endAgent ? agent.question : noTerminal();
  }
  const { outcome, stop } = await runRelay(project, input, {
    async launch(next) {
      const ended = await launchAsking(project, next);
      print(outcomeView(ended));
      return ended;
    },
    countDown: async (step, until) => (await import('./countdown.ts')).countDown(describeStep(step), until),
  });
  if (stop) tell(stop);
  if (outcome?.limit) await offerSwitch(project);
  // When baton ended the provider, its code says nothing, and the task is left waiting.
  if (outcome) process.exitCode = outcome.passOn ? 1 : exitCodeOf(outcome.session);
}

async function offerSwitch(project: Project): Promise<void> {
  const { listProviderChoices } = await import('../core/providers/choices.ts');
  const best = (await listProviderChoices(project)).find((choice) => choice.best);
  if (best && !best.limit) print([`Continue in ${oneLine(best.label)}: baton switch ${oneLine(best.name)}`]);
}

/** A piped objective has used standard input up, and the provider needs the keyboard there. */
function reopenTerminal(): void {
  closeSync(STDIN);
  openSync('/dev/tty', 'r+');
}

export async function startAndLaunch(
  project: Project,
  operands: Pick<LaunchInput, 'provider' | 'nativeArgs'>,
  flags: StartFlags,
): Promise<void> {
  await refuseUnlaunchable(project, operands.provider ?? '', operands.nativeArgs ?? []);
  const holder = findHolder(project);
  if (holder) throw heldError(holder);
  const active = findActiveTask(project);
  if (active && active.id !== flags.task && !flags.replaceActive) {
    throw new BatonError('bad_input', `Task ${active.id} is active.`, 'Add --replace-active; that task stays open.');
  }
  const objective = readObjective(flags);
  if (flags.stdin && isatty(STDOUT)) reopenTerminal();
  if (!hasTerminal()) throw noTerminal();
  const task = await (flags.task === undefined ? startTask(project, { objective }) : activateTask(project, flags.task));
  print([taskLine('Started', task)]);
  await launch(project, { ...flags, ...operands, mode: 'switch' }, flags);
}
