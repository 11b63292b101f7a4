import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Conversation } from '../../domain/session.ts';
import { readProcess } from '../../system/processes.ts';
import { findLiveAgent } from '../live-agent.ts';
import { listLogFolder } from '../log-folder.ts';
import type { Env, LiveAgent } from '../provider.ts';
import { conversationsFolder } from './folders.ts';

/** A Copilot keeps this in the folder of each conversation that it has open. A killed one leaves it behind. */
const LOCK = /\/inuse\.(\d+)\.lock$/;
/** `ps` can put a start up to a second late. */
const START_SLACK_MS = 1000;

export async function findAgent({ nativeId }: Conversation, env: Env): Promise<LiveAgent | undefined> {
  const folder = join(conversationsFolder(env), nativeId);
  return findLiveAgent(() => findPids(folder));
}

async function findPids(folder: string): Promise<number[]> {
  const pids = await Promise.all(listLogFolder(folder).map(readHolder));
  return pids.filter((pid) => pid !== undefined);
}

/** The id alone proves nothing: it may have been reused. */
async function readHolder(path: string): Promise<number | undefined> {
  const pid = Number(LOCK.exec(path)?.[1]);
  const found = pid > 1 ? await readProcess(pid) : undefined;
  if (!found || !/(^|\/)copilot( |$)/.test(found.command)) return undefined;
  const lockedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return found.startedAt <= lockedAt + START_SLACK_MS ? pid : undefined;
}
