import { join } from 'node:path';
import { ConfigFile } from '../config/config-file.ts';
import { json } from '../config/json.ts';
import type { Installation, Login } from '../provider.ts';
import { dataFolder } from './folders.ts';

/** Antigravity has no command that tells without a request to Google, and its stored token is not read. */
export function readLogin({ env }: Installation): Login {
  const settings = new ConfigFile(join(dataFolder(env), 'settings.json'), json);
  if (settings.get(['modelProvider']) !== 'gemini') return { state: 'unknown', detail: 'Google account' };
  return env.GEMINI_API_KEY
    ? { state: 'yes', detail: 'API key' }
    : { state: 'no', detail: 'GEMINI_API_KEY is not set' };
}
