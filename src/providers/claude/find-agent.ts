import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Conversation } from '../../domain/session.ts';
import { readProcess, readStartTicks } from '../../system/processes.ts';
import { findLiveAgent } from '../live-agent.ts';
import { listLogFolder, providerHome } from '../log-folder.ts';
import type { Env, LiveAgent } from '../provider.ts';

/** What a running Claude keeps in `sessions/<pid>.json`. A killed one leaves it behind. */
interface ProcessRecord {
  pid: number;
  sessionId: string;
  startedAt: number;
  procStart?: string;
}

export async function findAgent({ nativeId }: Conversation, env: Env): Promise<LiveAgent | undefined> {
  const folder = join(providerHome(env, 'CLAUDE_CONFIG_DIR', '.claude'), 'sessions');
  return findLiveAgent(() => findPids(folder, nativeId));
}

async function findPids(folder: string, nativeId: string): Promise<number[]> {
  const records = listLogFolder(folder)
    .filter((path) => path.endsWith('.json'))
    .flatMap(readRecord)
    .filter(({ sessionId }) => sessionId === nativeId);
  const running = await Promise.all(records.map(isRunning));
  return records.filter((_, index) => running[index]).map(({ pid }) => pid);
}

function readRecord(path: string): ProcessRecord[] {
  try {
    const record: ProcessRecord = JSON.parse(readFileSync(path, 'utf8'));
    return record.pid > 1 ? [record] : [];
  } catch {
    return [];
  }
}

/** The id alone proves nothing: it may have been reused, or be that of a Claude in a container. */
async function isRunning({ pid, startedAt, procStart }: ProcessRecord): Promise<boolean> {
  const ticks = procStart && readStartTicks(pid);
  if (ticks && ticks !== procStart) return false;
  const found = await readProcess(pid);
  if (!found || !/(^|\/)claude(-code)?\b/.test(found.command)) return false;
  return Boolean(ticks) || found.startedAt <= startedAt;
}
