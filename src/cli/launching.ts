import { closeSync, openSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import type { Project } from '../core/project/project.ts';
import { dryRunLaunch } from '../core/sessions/dry-run.ts';
import { launchSession } from '../core/sessions/launch.ts';
import { findTarget, type LaunchInput } from '../core/sessions/plan.ts';
import { findActiveTask } from '../core/tasks/read.ts';
import { startTask } from '../core/tasks/start.ts';
import { activateTask } from '../core/tasks/status.ts';
import { asBatonError, BatonError } from '../domain/errors.ts';
import type { Exit } from '../domain/session.ts';
import { findProvider } from '../providers/registry.ts';
import { SNAPSHOT_PROGRESS } from './commands/checkpoint.ts';
import { type JsonOption, present, print, tell } from './output.ts';
import { dryRunView, outcomeView } from './views/launch.ts';
import { taskLine } from './views/task.ts';

const STDIN = 0;
const STDOUT = 1;

export interface LaunchFlags extends JsonOption, Omit<LaunchInput, 'mode'> {
  dryRun?: boolean;
}

export interface StartFlags extends LaunchFlags {
  objective?: string;
  file?: string;
  stdin?: boolean;
  task?: number;
  replaceActive?: boolean;
}

/** The provider's own code, or the shell's for a signal. */
function exitCodeOf({ exitCode, signal }: Exit): number {
  return signal ? 128 + constants.signals[signal as NodeJS.Signals] : (exitCode ?? 1);
}

function requireTerminal(): void {
  if (isatty(STDIN) && isatty(STDOUT)) return;
  throw new BatonError(
    'no_terminal',
    'A provider needs a terminal.',
    'Run this in one, or add --dry-run to see the plan.',
  );
}

export async function launch(project: Project, input: LaunchInput, flags: LaunchFlags): Promise<void> {
  if (flags.dryRun) return present(flags, await dryRunLaunch(project, input), dryRunView);
  const target = await findTarget(project, input);
  requireTerminal();
  const outcome = await launchSession(project, input, {
    ...SNAPSHOT_PROGRESS,
    lendTerminal: (run) => {
      tell(
        `${target.resume ? 'Resuming' : 'Starting'} ${target.provider.label} on #${target.task.id} ${target.task.title}`,
      );
      return run();
    },
  });
  print(outcomeView(outcome));
  process.exitCode = exitCodeOf(outcome.session);
}

function readObjective({ objective, file }: StartFlags): string {
  if (objective !== undefined) return objective;
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file ?? STDIN));
  } catch (error) {
    const message = `The objective cannot be read: ${asBatonError(error).message}.`;
    throw new BatonError('bad_input', message, 'Give a text file, saved as UTF-8.');
  }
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
  findProvider(operands.provider ?? '');
  const active = findActiveTask(project);
  if (active && active.id !== flags.task && !flags.replaceActive) {
    throw new BatonError('bad_input', `Task ${active.id} is active.`, 'Add --replace-active; that task stays open.');
  }
  const objective = flags.task === undefined ? readObjective(flags) : undefined;
  if (flags.stdin && isatty(STDOUT)) reopenTerminal();
  requireTerminal();
  const task = await (flags.task === undefined ? startTask(project, { objective }) : activateTask(project, flags.task));
  print([taskLine('Started', task)]);
  await launch(project, { ...operands, mode: 'switch', prompt: flags.prompt }, flags);
}
