import { findOption } from '../native-args.ts';
import type { Installation, Login } from '../provider.ts';
import { askAppServer } from './app-server.ts';

interface AccountStatus {
  account: { type: string } | null;
  requiresOpenaiAuth: boolean;
}

const METHODS: Record<string, string> = { apiKey: 'API key', chatgpt: 'ChatGPT account' };
/** Each can choose a model provider that needs no login. */
const PROVIDER_OPTIONS = ['--oss', '--profile', '-p', '--config', '-c'];
const KEY_VARIABLES = ['CODEX_API_KEY', 'OPENAI_API_KEY'];

/** `codex login status` will not do: it says "Not logged in" of a custom provider that works. */
export async function readLogin(installation: Installation): Promise<Login> {
  const status = await askAppServer<AccountStatus>(installation, [], 'account/read', {}).catch(() => undefined);
  if (!status) return { state: 'unknown', detail: 'no answer' };
  if (status.account) return { state: 'yes', detail: METHODS[status.account.type] ?? null };
  if (!status.requiresOpenaiAuth) return { state: 'yes', detail: 'custom provider' };
  const { env, nativeArgs = [] } = installation;
  const unseen = findOption(nativeArgs, PROVIDER_OPTIONS) ?? KEY_VARIABLES.find((name) => env[name]);
  return unseen ? { state: 'unknown', detail: `depends on ${unseen}` } : { state: 'no', detail: null };
}
