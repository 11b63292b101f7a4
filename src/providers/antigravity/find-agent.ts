import type { Conversation } from '../../domain/session.ts';
import { findOpeners, readProcess } from '../../system/processes.ts';
import type { Env, LiveAgent } from '../provider.ts';
import { lockPathOf } from './folders.ts';

export async function findAgent({ nativeId }: Conversation, env: Env): Promise<LiveAgent | undefined> {
  const lock = lockPathOf(nativeId, env);
  const [pid] = await findPids(lock);
  if (pid === undefined) return undefined;
  const end = async (): Promise<void> => {
    const { endProcess } = await import('../../system/end-process.ts');
    await Promise.all((await findPids(lock)).map((current) => endProcess(current)));
  };
  return { pid, end };
}

/** The lock file stays after an exit, and a backup or an indexer may have it open. */
async function findPids(lock: string): Promise<number[]> {
  const openers = await Promise.all((await findOpeners(lock)).map(readProcess));
  return openers.flatMap((opener) => (opener && /(?:^|\/)agy(?: |$)/.test(opener.command) ? opener.pid : []));
}
