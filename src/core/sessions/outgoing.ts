import { setTimeout as sleep } from 'node:timers/promises';
import { selectLastConversation } from '../../db/conversations.ts';
import { shortId } from '../../domain/session.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { endProcess } from '../../system/end-process.ts';
import type { Settings } from '../../system/settings.ts';
import type { ProviderConversation } from '../conversations/sources.ts';
import type { Project } from '../project/project.ts';
import { providerEnv } from '../providers/env.ts';
import { isInheritedConversation } from '../recovery/inherited.ts';
import { findHolder, heldError, isLive, isWorktreeLocked } from './holder.ts';
import { endAgentQuestion, type Question } from './questions.ts';
import type { Target } from './target.ts';

/** An agent that must be gone before the next one starts. */
export interface OutgoingAgent {
  question: Question;
  end(): Promise<void>;
}

/** Time for the other baton to take its exit checkpoint. */
const RELEASE_WAIT_MS = 30_000;

function findLaunched(project: Project, { session }: Target): OutgoingAgent | undefined {
  if (session && session.worktree !== project.location.worktree && isLive(project, session)) throw heldError(session);
  const holder = findHolder(project);
  if (!holder) return undefined;
  const { pid } = holder;
  if (pid === null) throw heldError(holder);
  return {
    question: endAgentQuestion('worktree_held', heldError(holder).message),
    async end() {
      await endProcess(pid);
      const deadline = Date.now() + RELEASE_WAIT_MS;
      while (isWorktreeLocked(project) && Date.now() < deadline) await sleep(25);
    },
  };
}

/** Each provider's latest conversation on the task may be open in a terminal that baton knows nothing of. */
export async function findUnwatchedAgents(
  project: Project,
  { taskId, settings, others }: { taskId: number | undefined; settings: Settings; others: ProviderConversation[] },
): Promise<OutgoingAgent[]> {
  const { worktree } = project.location;
  const candidates = PROVIDERS.flatMap((provider) => {
    const conversations = [
      taskId === undefined
        ? undefined
        : selectLastConversation(project.db, { taskId, worktree, provider: provider.name }),
      ...others.filter((conversation) => conversation.provider === provider.name),
    ]
      .filter((conversation) => conversation !== undefined)
      .filter((conversation) => !isInheritedConversation(project, conversation));
    return [...new Map(conversations.map((one) => [one.nativeId, one])).values()].map((conversation) => ({
      provider,
      conversation,
    }));
  });
  const found = await Promise.all(
    candidates.map(async ({ provider, conversation }): Promise<OutgoingAgent[]> => {
      const agent = await provider.findAgent(conversation, providerEnv(provider, settings));
      if (!agent) return [];
      const message = `${provider.label} is still open on conversation ${shortId(conversation.nativeId)} (pid ${agent.pid}), and could go back to work by itself.`;
      return [{ question: endAgentQuestion('agent_alive', message), end: () => agent.end() }];
    }),
  );
  return found.flat();
}

export async function findOutgoingAgents(project: Project, target: Target): Promise<OutgoingAgent[]> {
  const launched = findLaunched(project, target);
  if (launched) return [launched];
  const { task, settings, adoption, provider, resume } = target;
  // Nobody was asked about this one, so nobody has agreed to work beside it.
  const unasked = target.input.outside === 'later' ? target.outside : undefined;
  const others = [adoption?.conversation, unasked, resume && { ...resume, provider: provider.name }].filter(
    (one) => one !== undefined,
  );
  return findUnwatchedAgents(project, { taskId: task.id, settings, others });
}
