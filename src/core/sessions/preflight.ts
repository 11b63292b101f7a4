import { selectNextTaskId } from '../../db/tasks.ts';
import { blankTask } from '../../domain/task.ts';
import { now } from '../../system/clock.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { requireInstallation } from '../providers/installation.ts';
import { requireProvider } from '../providers/known.ts';
import { planLaunch } from './plan.ts';

/** Raises what would refuse a launch on a new task, before that task is made. */
export async function refuseUnlaunchable(project: Project, name: string, nativeArgs: string[]): Promise<void> {
  const settings = await loadSettings(project.location.root);
  const provider = requireProvider(name, settings);
  const installation = requireInstallation(provider, settings);
  const task = blankTask(selectNextTaskId(project.db), now());
  const input = { mode: 'switch', nativeArgs } as const;
  await planLaunch(project, { task, input, provider, installation, settings, resume: undefined }, { dryRun: true });
}
