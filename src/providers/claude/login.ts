import { run } from '../../system/run.ts';
import { findOption } from '../native-args.ts';
import { ANSWER_TIMEOUT_MS, type Installation, type Login } from '../provider.ts';

interface AuthStatus {
  loggedIn?: boolean;
  authMethod?: string;
}

const METHODS: Record<string, string> = {
  'claude.ai': 'Claude account',
  api_key: 'API key',
  api_key_helper: 'API key helper',
  oauth_token: 'token',
  third_party: 'cloud provider',
};

export async function readLogin({ executable, env, nativeArgs = [] }: Installation): Promise<Login> {
  const status = await run(executable, ['auth', 'status'], { env, timeoutMs: ANSWER_TIMEOUT_MS })
    .then(({ stdout }): AuthStatus | undefined => JSON.parse(stdout.toString()))
    .catch(() => undefined);
  if (typeof status?.loggedIn !== 'boolean') return { state: 'unknown', detail: 'no answer' };
  if (status.loggedIn) return { state: 'yes', detail: METHODS[status.authMethod ?? ''] ?? null };
  if (findOption(nativeArgs, ['--settings'])) return { state: 'unknown', detail: 'depends on --settings' };
  return { state: 'no', detail: null };
}
