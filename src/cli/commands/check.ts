import { type Command, InvalidArgumentError } from 'commander';
import { parseDuration } from '../../domain/time.ts';
import type { CheckFlags } from '../checking.ts';
import { inRecoveredProject } from '../context.ts';
import { example, jsonCommand } from '../options.ts';

function timeout(text: string): number {
  const milliseconds = parseDuration(text);
  if (!milliseconds) throw new InvalidArgumentError('Expected a time such as 90s or 20m.');
  return milliseconds;
}

export function addCheckCommand(program: Command): void {
  jsonCommand(program, 'check', "run the project's checks, and tie the results to the files as they are")
    .argument('[name]', 'one check from .baton.yml (default: all)')
    .option('--timeout <time>', 'stop each after this long (default: 15m, or as in .baton.yml)', timeout)
    .option('-y, --yes', "run the command that the project's manifest implies without asking")
    .option('--dry-run', 'print the commands, and run nothing')
    .addHelpText('after', example('baton check', 'baton check lint --timeout 2m'))
    .action(
      inRecoveredProject(async (project, name: string | undefined, flags: CheckFlags) =>
        (await import('../checking.ts')).check(project, name, flags),
      ),
    );
}
