import type { Command } from 'commander';
import type { Project } from '../../core/project/project.ts';
import { readRepoStatus, readTaskCommits } from '../../core/repo/read.ts';
import { findActiveTask } from '../../core/tasks/read.ts';
import { inProject } from '../context.ts';
import { jsonCommand } from '../options.ts';
import { type JsonOption, present } from '../output.ts';
import { repoView } from '../views/repo.ts';
import { addSnapshotCommands } from './checkpoint.ts';

async function status(project: Project, flags: JsonOption): Promise<void> {
  const task = findActiveTask(project);
  const [repo, sinceTask = null] = await Promise.all([readRepoStatus(project), task && readTaskCommits(project, task)]);
  const report = { root: project.location.root, git: repo !== null, ...repo, sinceTask };
  present(flags, report, () => repoView(repo, sinceTask));
}

export function addRepoCommands(program: Command): void {
  const repo = program.command('repo').description("show Git's state");
  jsonCommand(repo, 'status', 'show the branch, uncommitted files and commits since the task began').action(
    inProject(status),
  );
  addSnapshotCommands(repo, { create: 'snapshot', list: 'snapshots', show: 'show' });
}
