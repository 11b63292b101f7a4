import { selectConversations } from '../../db/conversations.ts';
import { LIMIT_PHRASES } from '../../domain/limit.ts';
import type { EventOf, Skim } from '../../domain/log/events.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { requireSession } from '../sessions/read.ts';
import { type ProviderConversation, sourceOf } from './sources.ts';

const LAST_TURN: Skim = { firstTurns: 0, lastTurns: 1, middleMessages: 0 };

export interface Limit extends Pick<EventOf<'limit'>, 'at' | 'resetsAt'> {
  nativeId: string;
  /** Completes the sentence "Claude Code …". */
  phrase: string;
}

function lastConversationOf(project: Project, sessionId: number): ProviderConversation | undefined {
  const conversation = selectConversations(project.db, sessionId).at(-1);
  return conversation && { ...conversation, provider: requireSession(project, sessionId).provider };
}

/** The limit that a conversation's log ends with, if it ends with one. A session stands for its last conversation. */
export async function findLimit(project: Project, of: number | ProviderConversation): Promise<Limit | undefined> {
  const settings = await loadSettings(project.location.root);
  const conversation = typeof of === 'number' ? lastConversationOf(project, of) : of;
  if (!settings.readLogs || !conversation) return undefined;
  const { provider, nativeId, logPath } = sourceOf(conversation, settings);
  if (logPath === undefined) return undefined;
  let limit: Limit | undefined;
  await provider.readLog(
    logPath,
    (event) => {
      if (event.type === 'limit') {
        limit = { nativeId, phrase: LIMIT_PHRASES[event.kind], at: event.at, resetsAt: event.resetsAt };
      } else if (event.type !== 'tokens' && event.type !== 'unfinished') limit = undefined;
    },
    LAST_TURN,
  );
  return limit;
}
