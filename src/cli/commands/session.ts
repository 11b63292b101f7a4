import { type Command, Option } from 'commander';
import type { Project } from '../../core/project/project.ts';
import { inProject } from '../context.ts';
import { example, jsonCommand, listCommand, sessionRef, wholeNumber } from '../options.ts';

type Action<Args extends unknown[]> = (project: Project, ...args: Args) => Promise<void>;

/** Loaded on use: reading logs takes code that no other command should wait for. */
function action<Args extends unknown[]>(
  pick: (actions: typeof import('../session-actions.ts')) => Action<Args>,
): (this: Command, ...args: Args) => Promise<void> {
  return inProject(async (project, ...args: Args) => pick(await import('../session-actions.ts'))(project, ...args));
}

export function addSessionCommands(program: Command): void {
  const session = program.command('session').description("list, read, search and adopt providers' conversations");
  listCommand(session, 'list', 'list sessions, and conversations started without baton, newest first').action(
    action(({ list }) => list),
  );

  jsonCommand(session, 'show', 'show a session and what it changed')
    .argument('<id>', 'a session, or a conversation', sessionRef)
    .option('--transcript', 'print the conversation, masked, from its log')
    .action(action(({ show }) => show));

  listCommand(session, 'search', "search the task's conversations, best match first")
    .argument('<text...>', 'words to find, in any order')
    .option('--pin <number>', 'copy that hit into the journal', wholeNumber)
    .option('--as <kind>', "the kind of entry to pin it as (default: constraint for the user's words, else note)")
    .addHelpText('after', example('baton session search retry limit', 'baton session search retry limit --pin 1'))
    .action(action(({ search }) => search));

  jsonCommand(session, 'adopt', 'make a task from a conversation started without baton, or attach it')
    .argument('[id]', "default: this worktree's latest")
    .option('--attach', 'add it to the active task')
    .addOption(new Option('--new-task', 'make a new task, although one is active').conflicts('attach'))
    .action(action(({ adopt }) => adopt));
}
