import { type Command, Option } from 'commander';
import type { Project } from '../../core/project/project.ts';
import { inProject } from '../context.ts';
import { jsonCommand } from '../options.ts';
import { type JsonOption, present } from '../output.ts';
import { recoveryPlanView, recoveryView } from '../views/recovery.ts';
import { SNAPSHOT_PROGRESS } from './checkpoint.ts';

interface RecoverFlags extends JsonOption {
  dryRun?: boolean;
  finish?: boolean;
  undo?: boolean;
}

async function run(project: Project, flags: RecoverFlags): Promise<void> {
  const { planRecovery, recover } = await import('../../core/recovery/recover.ts');
  const restore = flags.finish ? 'finish' : flags.undo ? 'undo' : undefined;
  if (flags.dryRun) present(flags, planRecovery(project), (plan) => recoveryPlanView(plan, restore));
  else present(flags, await recover(project, { ...SNAPSHOT_PROGRESS, restore }), recoveryView);
}

export function addRecoverCommand(program: Command): void {
  jsonCommand(program, 'recover', 'close sessions that a crash left open, and settle an interrupted restore')
    .option('--dry-run', 'say what would be done, and store nothing')
    .option('--finish', 'complete an interrupted restore')
    .addOption(new Option('--undo', 'put back the files from before an interrupted restore').conflicts('finish'))
    .action(inProject(run));
}
