import { resolve } from 'node:path';
import type { Command } from 'commander';
import { chosenDir, inProject, inRecoveredProject } from '../context.ts';
import { example, id, jsonCommand } from '../options.ts';
import type { ExportFlags, ImportFlags } from '../transfer-actions.ts';

export function addTransferCommands(program: Command): void {
  jsonCommand(program, 'export', 'write a task, its journal and its uncommitted work to one file')
    .argument('[id]', 'the task (default: the active one)', id)
    .option('-o, --output <file>', "where to write it (default: in baton's state folder)")
    .option('--force', 'replace that file if it exists')
    .option('--pin', 'first pin your likely instructions that live only in logs')
    .option('--no-pin', 'pin none of them, without asking')
    .option('--include-secrets', 'also take untracked files that look like secrets')
    .addHelpText('after', example('baton export -o ~/rotation.baton'))
    .action(
      inRecoveredProject(async (project, taskId: number | undefined, flags: ExportFlags, command: Command) => {
        const output = flags.output && resolve(chosenDir(command), flags.output);
        await (await import('../transfer-actions.ts')).runExport(project, taskId, { ...flags, output });
      }),
    );

  jsonCommand(program, 'import', 'take in a task that `baton export` wrote in another clone')
    .argument('<file>', 'the export')
    .option('-y, --yes', "go on without asking, even over this clone's own work")
    .option('--dry-run', 'show what would change, and change nothing')
    .addHelpText('after', example('baton import ~/rotation.baton --dry-run', 'baton import ~/rotation.baton'))
    .action(
      inProject(async (project, file: string, flags: ImportFlags, command: Command) =>
        (await import('../transfer-actions.ts')).runImport(project, resolve(chosenDir(command), file), flags),
      ),
    );
}
