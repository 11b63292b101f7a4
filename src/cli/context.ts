import type { Command } from 'commander';
import { Project } from '../core/project/project.ts';
import { findBoundSession, writerOf } from '../core/sessions/binding.ts';
import { THE_USER } from '../core/tasks/journal.ts';
import { BatonError } from '../domain/errors.ts';
import type { Writer } from '../domain/journal.ts';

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
