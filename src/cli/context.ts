import type { Command } from 'commander';
import { Project } from '../core/project/project.ts';
import { needsRecovery } from '../core/recovery/abandoned.ts';
import { findBoundSession, writerOf } from '../core/sessions/binding.ts';
import { THE_USER } from '../core/tasks/journal.ts';
import { BatonError } from '../domain/errors.ts';
import type { Writer } from '../domain/journal.ts';
import { tell } from './output.ts';

/** The folder that `-C` chose, or else the current one. */
export function chosenDir(command: Command): string {
  return command.optsWithGlobals<{ C?: string }>().C ?? '.';
}

/** A commander action that gets the open project in front of its own arguments. */
export function inProject<Args extends unknown[]>(
  action: (project: Project, ...args: Args) => void | Promise<void>,
): (this: Command, ...args: Args) => Promise<void> {
  return async function (...args) {
    const project = new Project(chosenDir(this));
    try {
      await action(project, ...args);
    } finally {
      project.close();
    }
  };
}

/** What every writing command does first. */
export async function recoverFirst(project: Project): Promise<void> {
  if (!needsRecovery(project)) return;
  const [{ reconcile }, { describeRecovered }] = await Promise.all([
    import('../core/recovery/reconcile.ts'),
    import('../core/recovery/describe.ts'),
  ]);
  for (const recovered of await reconcile(project)) tell(describeRecovered(recovered));
}

/** `inProject` for a command that writes, unless it is given --dry-run. */
export function inRecoveredProject<Args extends unknown[]>(
  action: (project: Project, ...args: Args) => void | Promise<void>,
): (this: Command, ...args: Args) => Promise<void> {
  return function (...args) {
    return inProject(async (project) => {
      if (!this.opts().dryRun) await recoverFirst(project);
      await action(project, ...args);
    }).call(this);
  };
}

/** A command that an agent runs in its shell is the agent's word, not the user's. */
export function currentWriter(project: Project): Writer {
  const session = findBoundSession(project);
  return session ? writerOf(session) : THE_USER;
}

/** In an agent's shell, the task of its session, whichever is active by now. */
export function ownTaskId(project: Project): number | undefined {
  return findBoundSession(project)?.taskId;
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

export function requireTerminal(what: string, hint: string): void {
  if (!hasTerminal()) throw new BatonError('no_terminal', `${what} needs a terminal.`, hint);
}
