import { existsSync } from 'node:fs';
import type { Database } from '../../db/connection.ts';
import { recordConversation, selectConversations, settleConversation } from '../../db/conversations.ts';
import { markDelivered } from '../../db/handoffs.ts';
import type { Conversation, Session } from '../../domain/session.ts';
import type { Trace } from '../../providers/provider.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { now } from '../../system/clock.ts';
import type { Settings } from '../../system/settings.ts';
import { listNativeConversations } from '../conversations/native.ts';
import { sourceOf } from '../conversations/sources.ts';
import type { Project } from '../project/project.ts';
import { providerEnv } from '../providers/env.ts';
import { briefFile } from './launch-dir.ts';

/** Only at a session's end can a conversation that never had a turn be told from one that is deleted later. */
export function findLogs(project: Project, { id, provider }: Session, settings: Settings): Conversation[] {
  return selectConversations(project.db, id).map(({ nativeId, logPath }) => ({
    nativeId,
    // The recorded path comes first: recovery may run with another account's variables than the launch had.
    logPath:
      logPath && existsSync(logPath) ? logPath : (sourceOf({ provider, nativeId, logPath }, settings).logPath ?? null),
  }));
}

export function recordLogs(db: Database, sessionId: number, logs: Conversation[]): void {
  for (const { nativeId, logPath } of logs) settleConversation(db, sessionId, nativeId, logPath);
}

/** What only the provider's logs can tell of a session, because no hook reported it. */
export async function traceSession(project: Project, session: Session, settings: Settings): Promise<Trace> {
  const provider = PROVIDERS.find(({ name }) => name === session.provider);
  if (provider?.traceLaunch && settings.readLogs) {
    const { root } = project.location;
    const env = providerEnv(provider, settings);
    return provider.traceLaunch({ root, env, briefFile: briefFile(project), startedAt: session.startedAt });
  }
  const unreported = await findUnreported(project, session, settings);
  return { conversations: unreported ? [unreported] : [], briefed: false };
}

export function recordTrace(db: Database, sessionId: number, { conversations, briefed }: Trace): void {
  for (const conversation of conversations) recordConversation(db, sessionId, conversation);
  if (briefed) markDelivered(db, sessionId, 'file', now());
}

/** With hooks switched off nobody reports the id. baton's own prompt, at the start of one new log, still identifies it. */
async function findUnreported(
  project: Project,
  { id, provider, startedAt }: Session,
  settings: Settings,
): Promise<Conversation | undefined> {
  if (selectConversations(project.db, id).length > 0) return undefined;
  const recent = await listNativeConversations(project, { provider, updatedAfter: startedAt }, settings);
  const [ours, another] = recent.filter((found) => found.startedAt >= startedAt && found.firstRequest === '');
  return another ? undefined : ours;
}
