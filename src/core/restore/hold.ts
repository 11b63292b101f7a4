import { BatonError } from '../../domain/errors.ts';
import { defaultSettings } from '../../system/settings.ts';
import { findOutsideConversation } from '../conversations/outside.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { findHolder, heldError, holdWorktree } from '../sessions/holder.ts';
import { findUnwatchedAgents } from '../sessions/outgoing.ts';
import { activeTaskId } from '../tasks/read.ts';

/** Refuses while an agent is at work here, whether or not baton started it. Persists nothing. */
export async function refuseLiveAgent(project: Project): Promise<void> {
  const holder = findHolder(project);
  if (holder) throw heldError(holder);
  // The mistake in the settings may be just what the user wants to roll back.
  const settings = await loadSettings(project.location.root).catch(defaultSettings);
  const outside = await findOutsideConversation(project, { settings });
  const others = outside ? [outside] : [];
  const [agent] = await findUnwatchedAgents(project, { taskId: activeTaskId(project), settings, others });
  if (agent) throw new BatonError('agent_alive', agent.question.message, 'Quit it first.');
}

/** Runs `work` with the worktree to itself. */
export async function withWorktree<T>(project: Project, work: () => Promise<T>): Promise<T> {
  await refuseLiveAgent(project);
  const lock = holdWorktree(project);
  try {
    return await work();
  } finally {
    lock.release();
  }
}
