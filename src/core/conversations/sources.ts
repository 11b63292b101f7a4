import { selectTaskConversations } from '../../db/conversations.ts';
import type { Conversation } from '../../domain/session.ts';
import type { Provider } from '../../providers/provider.ts';
import { findProvider } from '../../providers/registry.ts';
import type { Settings } from '../../system/settings.ts';
import type { Project } from '../project/project.ts';
import { providerEnv } from '../providers/env.ts';

export type ProviderConversation = Conversation & { provider: string };

/** A conversation and where its log is now. */
export interface Source {
  provider: Provider;
  nativeId: string;
  /** Undefined when the log is gone. */
  logPath: string | undefined;
}

export function sourceOf(conversation: ProviderConversation, settings: Settings): Source {
  const provider = findProvider(conversation.provider);
  return {
    provider,
    nativeId: conversation.nativeId,
    logPath: provider.findLog(conversation, providerEnv(provider, settings)),
  };
}

/** A task's conversations, and one more that is not stored with it, least recently used first. */
export function taskSources(
  project: Project,
  taskId: number,
  settings: Settings,
  extra?: ProviderConversation,
): Source[] {
  const stored = selectTaskConversations(project.db, taskId).filter(({ nativeId }) => nativeId !== extra?.nativeId);
  return [...stored, ...(extra ? [{ ...extra, running: true }] : [])].flatMap((conversation) => {
    const source = sourceOf(conversation, settings);
    // A provider writes its log at the first turn, so a running one may have none yet.
    return source.logPath === undefined && conversation.running ? [] : source;
  });
}

export function describeGone({ provider, nativeId }: Source): string {
  return `The log of ${provider.label}'s conversation ${nativeId} is gone, and with it what was said there.`;
}

export function describeUnrecognised({ provider, nativeId }: Source): string {
  return `Nothing in the log of ${provider.label}'s conversation ${nativeId} was recognised. baton may need an upgrade.`;
}
