import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Conversation } from '../../domain/session.ts';
import { providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';

export const LOG_FILE = 'events.jsonl';

export function copilotHome(env: Env): string {
  return providerHome(env, 'COPILOT_HOME', '.copilot');
}

/** Holds a folder for each conversation, named by its id. */
export function conversationsFolder(env: Env): string {
  return join(copilotHome(env), 'session-state');
}

export function findLog({ nativeId }: Conversation, env: Env): string | undefined {
  const logPath = join(conversationsFolder(env), nativeId, LOG_FILE);
  return existsSync(logPath) ? logPath : undefined;
}
