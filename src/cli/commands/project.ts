import { resolve } from 'node:path';
import type { Command } from 'commander';
import { readResults } from '../../core/checks/results.ts';
import { readOverview } from '../../core/project/overview.ts';
import { Project } from '../../core/project/project.ts';
import { readRepoStatus } from '../../core/repo/read.ts';
import { findInterruptedRestore } from '../../core/restore/interrupted.ts';
import { asBatonError } from '../../domain/errors.ts';
import { oneLine } from '../../domain/text.ts';
import { loadFrontEnd } from '../../system/front-ends.ts';
import { VERSION } from '../../system/self.ts';
import { chosenDir, hasTerminal, inProject, recoverFirst, requireTerminal } from '../context.ts';
import type { DoctorFlags } from '../doctor.ts';
import { jsonCommand, repeated } from '../options.ts';
import { type JsonOption, present, tell } from '../output.ts';
import { interruptedLines } from '../views/recovery.ts';
import { statusView } from '../views/status.ts';

export function defaultCommand(): string {
  return hasTerminal() ? 'tui' : 'status';
}

async function status(project: Project, flags: JsonOption): Promise<void> {
  const asked = readRepoStatus(project).catch((error): null => {
    tell(`Git's state is unknown: ${asBatonError(error).message}`);
    return null;
  });
  const { task, ...overview } = readOverview(project);
  const { root, worktree, git } = project.location;
  const { journal: _journal, ...summary } = task ?? {};
  const about = { name: project.name, root, worktree, git: git !== undefined };
  const results = await readResults(project, task);
  const interruptedRestore = findInterruptedRestore(project) ?? null;
  const report = { project: about, task: task && summary, ...overview, results, interruptedRestore, repo: await asked };
  present(flags, report, ({ repo }) => [
    ...statusView(about, { task, ...overview }, repo, results),
    ...interruptedLines(interruptedRestore),
  ]);
}

export function addProjectCommands(program: Command): void {
  jsonCommand(program, 'status', 'show where the task stands').action(inProject(status));

  program
    .command('tui')
    .description('open the dashboard')
    .action(async (_flags, command: Command) => {
      requireTerminal('The dashboard', '`baton status` works in a pipe.');
      await (await loadFrontEnd('tui')).runDashboard(chosenDir(command));
    });

  jsonCommand(program, 'doctor', "check the providers, Git and baton's own state")
    .option('-p, --provider <name>', 'check only this provider (repeats)', repeated)
    .option('--repair', 'mend a damaged database or snapshot store, as far as can be')
    .action(async (flags: DoctorFlags, command: Command) =>
      (await import('../doctor.ts')).doctor(chosenDir(command), flags),
    );

  jsonCommand(program, 'init', "create the project's state now; the first write does so anyway")
    .argument('[path]', "the project's folder")
    .option('-n, --name <name>', 'call the project this, not by its folder')
    .action(async (path: string | undefined, flags: JsonOption & { name?: string }, command: Command) => {
      const { initProject } = await import('../../core/project/init.ts');
      const project = new Project(resolve(chosenDir(command), path ?? '.'));
      await recoverFirst(project);
      present(flags, initProject(project, flags), ({ name, stateDir, created }) => [
        oneLine(`${created ? 'Created' : 'Found'} the state of ${name} in ${stateDir}`),
      ]);
      project.close();
    });

  jsonCommand(program, 'version', "print baton's version").action((flags: JsonOption) =>
    present(flags, { version: VERSION }, ({ version }) => [`baton ${version}`]),
  );
}
