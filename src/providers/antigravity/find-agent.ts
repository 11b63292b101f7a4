import type { Conversation } from '../../domain/session.ts';
import { findOpeners, readProcess } from '../../system/processes.ts';
import { findLiveAgent } from '../live-agent.ts';
import type { Env, LiveAgent } from '../provider.ts';
import { lockPathOf } from './folders.ts';

export async function findAgent({ nativeId }: Conversation, env: Env): Promise<LiveAgent | undefined> {
  const lock = lockPathOf(nativeId, env);
  return findLiveAgent(() => findPids(lock));
}

/** The lock file stays after an exit, and a backup or an indexer may have it open. */
async function findPids(lock: string): Promise<number[]> {
  const openers = await Promise.all((await findOpeners(lock)).map(readProcess));
  return openers.flatMap((opener) => (opener && /(?:^|\/)agy(?: |$)/.test(opener.command) ? opener.pid : []));
}
