import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Conversation } from '../../domain/session.ts';
import type { Env } from '../provider.ts';

/** An id becomes an argument and part of a file name. */
export const NATIVE_ID = /^\w[\w-]*$/;

/** No variable but HOME moves Antigravity's folders. */
export function dataFolder(env: Env): string {
  return join(env.HOME || homedir(), '.gemini/antigravity-cli');
}

export function configFolder(env: Env): string {
  return join(dataFolder(env), '../config');
}

export function logPathOf(nativeId: string, env: Env): string {
  return join(dataFolder(env), 'brain', nativeId, '.system_generated/logs/transcript_full.jsonl');
}

/** The process that has the conversation open holds this. A subagent's conversation has none. */
export function lockPathOf(nativeId: string, env: Env): string {
  return join(dataFolder(env), 'presence', `${nativeId}.lock`);
}

export function findLog({ nativeId }: Conversation, env: Env): string | undefined {
  const logPath = logPathOf(nativeId, env);
  return existsSync(logPath) ? logPath : undefined;
}
