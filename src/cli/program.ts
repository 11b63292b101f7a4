import { Command } from 'commander';
import { printable } from '../domain/text.ts';
import { VERSION } from '../system/self.ts';
import { addCheckCommand } from './commands/check.ts';
import { addCheckpointCommands } from './commands/checkpoint.ts';
import { addHandoffCommands } from './commands/handoff.ts';
import { addHooksCommands } from './commands/hooks.ts';
import { addLaunchCommands } from './commands/launch.ts';
import { addMcpCommands } from './commands/mcp.ts';
import { addProjectCommands, defaultCommand } from './commands/project.ts';
import { addRecoverCommand } from './commands/recover.ts';
import { addRepoCommands } from './commands/repo.ts';
import { addSessionCommands } from './commands/session.ts';
import { addTaskCommands } from './commands/task.ts';
import { addTransferCommands } from './commands/transfer.ts';
import { addUsageCommand } from './commands/usage.ts';
import { example } from './options.ts';

/** Commander's own default command would swallow a mistyped one, and with it the suggestion. */
export function withDefaultCommand(args: string[]): string[] {
  const rest = args[0] === '-C' && args.length > 1 ? args.slice(2) : args;
  return rest.length === 0 ? [...args, defaultCommand()] : args;
}

export function createProgram(args: string[]): Command {
  const program = new Command('baton')
    .description('Switch coding agents mid-task and lose nothing. With no command, opens the dashboard.')
    .version(VERSION, '-v, --version')
    .option('-C <dir>', 'run as if started in this folder')
    // Otherwise a value such as `--note -v` would be taken for baton's own option.
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(printable(message)) })
    .showHelpAfterError('(add --help for usage)')
    .addHelpText(
      'after',
      example('baton task start "Rotate refresh tokens"', 'baton switch claude', 'baton switch codex'),
    );
  addLaunchCommands(program, args);
  addTaskCommands(program);
  addCheckpointCommands(program);
  addCheckCommand(program);
  addHandoffCommands(program);
  addTransferCommands(program);
  addSessionCommands(program);
  addRepoCommands(program);
  addUsageCommand(program);
  addProjectCommands(program);
  addRecoverCommand(program);
  addMcpCommands(program);
  addHooksCommands(program);
  acceptDirEverywhere(program);
  return program;
}

function acceptDirEverywhere(parent: Command): void {
  for (const command of parent.commands) {
    acceptDirEverywhere(command.addOption(command.createOption('-C <dir>').hideHelp()));
  }
}
