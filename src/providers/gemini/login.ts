import type { Installation, Login } from '../provider.ts';
import { openSettings } from './settings.ts';

const METHODS: Record<string, string> = {
  'gemini-api-key': 'API key',
  'oauth-personal': 'Google account',
  'vertex-ai': 'Vertex AI',
};

/** Gemini has no command that tells, so this is what its settings and variables show. Stored credentials are not read. */
export function readLogin({ env }: Installation): Login {
  const settings = openSettings(env);
  const method = settings.get(['security', 'auth', 'selectedType']);
  if (env.GEMINI_API_KEY && (method ?? 'gemini-api-key') === 'gemini-api-key')
    return { state: 'yes', detail: 'API key' };
  if (typeof method !== 'string') return { state: 'no', detail: 'no sign-in method is chosen' };
  return { state: 'unknown', detail: `${METHODS[method] ?? 'a method'} is chosen` };
}
