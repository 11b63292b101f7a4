import type { Provider } from '../../providers/provider.ts';
import { Project } from '../project/project.ts';
import { findBoundSession, PROJECT_VARIABLE } from '../sessions/binding.ts';
import { activeTaskId } from '../tasks/read.ts';
import { checkpointCompaction, type HookCall, serveReground } from './call.ts';
import { answerLaunchedHook } from './launched.ts';
import { isDisabled } from './switch.ts';

/** The hook that `hooks install` adds. It runs for every agent on the machine, and mostly has nothing to do. */
export async function answerInstalledHook(call: HookCall): Promise<void> {
  const { provider, event } = call;
  if (isInLaunch(provider)) return provider.capabilities.needsSetup ? answerLaunchedHook(call, 1) : undefined;
  if (event.kind === 'prompt' || event.kind === 'turn') return;
  const served = openServedProject(provider, event.cwd ?? process.cwd());
  if (!served) return;
  const { project, taskId } = served;
  const subject = { taskId, sessionId: null };
  try {
    if (event.kind === 'compaction') await checkpointCompaction(project, subject);
    else if (event.source === 'compact' || event.source === 'clear') await serveReground(project, subject, call);
    else if (event.source === 'startup') {
      // The user may have come for something else, so the task is only pointed to.
      call.reply(
        `baton task #${taskId} is active here. If asked to work on it, call baton's get_handoff_context tool.`,
      );
    }
  } finally {
    project.close();
  }
}

/** The project at `dir`, if the provider's installed hooks and server have work there. Creates nothing. */
export function openServedProject(provider: Provider, dir: string): { project: Project; taskId: number } | undefined {
  const project = isDisabled(provider) ? undefined : openQuietly(dir);
  const taskId = project?.hasState ? activeTaskId(project) : undefined;
  if (project && taskId !== undefined) return { project, taskId };
  project?.close();
  return undefined;
}

/** A launch has a server and hooks of its own, unless the provider takes none. Then the installed ones act for it. */
export function isInLaunch(provider: Provider): boolean {
  const dir = process.env[PROJECT_VARIABLE];
  const project = dir ? openQuietly(dir) : undefined;
  const session = project && findBoundSession(project);
  project?.close();
  return session?.provider === provider.name;
}

/** Agents also run where there can be no project, such as in the home folder. */
function openQuietly(dir: string): Project | undefined {
  try {
    return new Project(dir);
  } catch {
    return undefined;
  }
}
