import { type Command, Option } from 'commander';
import type { Project } from '../../core/project/project.ts';
import type { LaunchInput } from '../../core/sessions/target.ts';
import { inProject } from '../context.ts';
import type { LaunchFlags, StartFlags } from '../launching.ts';
import { objectiveSources } from '../objective.ts';
import { addSpelling, example, id, outsideOption, sessionRef, wholeNumber } from '../options.ts';

function launchCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name, { hidden: name === 'start' })
    .description(description)
    .option('-p, --prompt <text>', 'the first thing to say to it')
    .option('--dry-run', 'print what would be started, and store nothing')
    .option('--json', 'print JSON (with --dry-run)')
    .option('--relay <providers>', 'on a limit, pass the task to these in turn, as in codex,gemini', (list) =>
      list
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean),
    )
    .option('--no-relay', 'not this time, whatever the settings say')
    .option('--relay-wait', 'when all are limited, wait for the earliest reset')
    .option('--relay-rounds <count>', 'start no provider more often than this (default: 3)', wholeNumber)
    .addOption(outsideOption())
    .option('--end-agent', 'end the outgoing agent if it is still open')
    .option('--accept-branch', 'go on although the task was last on another branch')
    .allowExcessArguments();
}

/** Commander drops the `--`, so what followed it is counted from the end of the command line. */
function splitOperands(command: Command, args: string[]): Pick<LaunchInput, 'provider' | 'nativeArgs'> {
  const nativeArgs = args.includes('--') ? args.slice(args.indexOf('--') + 1) : [];
  const [provider, extra] = command.args.slice(0, Math.max(0, command.args.length - nativeArgs.length));
  if (extra !== undefined)
    command.error(`error: unexpected '${extra}'; use --prompt, or put native arguments after --`);
  if (provider === undefined && command.name() !== 'resume')
    command.error("error: missing required argument 'provider'");
  if (command.opts().json && !command.opts().dryRun) command.error('error: --json needs --dry-run');
  return { provider, nativeArgs };
}

/** Commander gives `false` for --no-relay. */
function relayOf({ relay }: { relay?: string[] | false }): string[] | undefined {
  return relay === false ? [] : relay;
}

export function addLaunchCommands(program: Command, args: string[]): void {
  const action = (
    mode: LaunchInput['mode'],
  ): ((this: Command, ...args: [string, LaunchFlags, Command]) => Promise<void>) =>
    inProject(async (project: Project, _provider: string, flags: LaunchFlags, command: Command) => {
      const operands = splitOperands(command, args);
      await (await import('../launching.ts')).launch(
        project,
        { ...flags, ...operands, mode, relay: relayOf(flags) },
        flags,
      );
    });
  const newSession = (): Option =>
    new Option('--new-session', 'start a new conversation, even if it has one').conflicts('session');

  const switching = launchCommand(program, 'switch', 'hand the task to a provider and set it to work')
    .usage('<provider> [options] [-- native arguments]')
    .argument('<provider>')
    .option('--note <text>', 'something to tell the next agent')
    .option('--from-session <id>', 'hand over from this session, not the last', id)
    .option('--session <id>', "continue this session's conversation, not its last", sessionRef)
    .addOption(newSession())
    .addHelpText('after', example('baton switch codex --note "The logout test is flaky" -- -m gpt-5.5'))
    .action(action('switch'));
  addSpelling(switching, '--resume-session <id>', 'session');

  launchCommand(program, 'run', 'open a new conversation with the brief loaded')
    .usage('<provider> [options] [-- native arguments]')
    .argument('<provider>')
    .addHelpText('after', example('baton run claude --prompt "Plan the migration first"'))
    .action(action('run'));

  launchCommand(program, 'resume', 'reopen a conversation with a fresh brief')
    .usage('[provider] [options] [-- native arguments]')
    .argument('[provider]', 'default: the one that worked last')
    .option('--session <id>', "continue this session's conversation, not the last", sessionRef)
    .addOption(newSession())
    .addHelpText('after', example('baton resume claude'))
    .action(action('resume'));

  const sources = ['file', 'stdin', 'objective', 'task'];
  const starting = launchCommand(program, 'start', 'start a task and set a provider to work on it')
    .argument('<provider>')
    .option('--objective <text>', "the objective; its first line is the task's title");
  for (const source of objectiveSources()) starting.addOption(source);
  starting
    .addOption(new Option('--task <id>', 'work on a task that exists').argParser(id).conflicts(sources.slice(0, -1)))
    .option('--replace-active', 'go ahead although another task is active')
    .action(
      inProject(async (project: Project, _provider: string, flags: StartFlags, command: Command) => {
        if (!sources.some((name) => name in flags)) command.error(`error: give one of --${sources.join(', --')}`);
        if (flags.dryRun) command.error('error: start has no dry run; use `task start`, then `switch --dry-run`');
        await (await import('../launching.ts')).startAndLaunch(project, splitOperands(command, args), {
          ...flags,
          relay: relayOf(flags),
        });
      }),
    );
}
