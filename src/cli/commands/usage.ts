import type { Command } from 'commander';
import { inProject } from '../context.ts';
import { example, id, jsonCommand, wholeNumber } from '../options.ts';
import { type JsonOption, present } from '../output.ts';

interface UsageFlags extends JsonOption {
  days: number;
  all?: boolean;
  task?: number;
}

export function addUsageCommand(program: Command): void {
  jsonCommand(program, 'usage', "show tokens by task, provider and day, and the providers' limits")
    .option('--days <count>', 'so many days, today included', wholeNumber, 30)
    .option('-a, --all', 'every day on record')
    .option('--task <id>', 'one task only', id)
    .addHelpText('after', example('baton usage --days 7'))
    .action(
      inProject(async (project, flags: UsageFlags) => {
        const { readUsage } = await import('../../core/usage/read.ts');
        const { listProviderChoices } = await import('../../core/providers/choices.ts');
        const { usageView } = await import('../views/usage.ts');
        const usage = await readUsage(project, { days: flags.all ? undefined : flags.days, taskId: flags.task });
        const limits = (await listProviderChoices(project))
          .filter(({ installed }) => installed)
          .map(({ name: provider, limit, meters }) => ({ provider, limit, meters }));
        present(flags, { ...usage, limits }, usageView);
      }),
    );
}
