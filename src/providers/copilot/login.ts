import { run } from '../../system/run.ts';
import { asText, parseRecord } from '../log/record.ts';
import { ANSWER_TIMEOUT_MS, type Installation, type Login } from '../provider.ts';

const QUESTION = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'auth.getStatus', params: {} });
const METHODS: Record<string, string> = { user: 'GitHub account', env: 'token', 'gh-cli': 'GitHub CLI' };

/** Copilot has no command for this, so it is asked as its own SDK asks it. */
export async function readLogin({ executable, env }: Installation): Promise<Login> {
  if (env.COPILOT_PROVIDER_BASE_URL) return { state: 'yes', detail: 'own model provider' };
  const input = `Content-Length: ${QUESTION.length}\r\n\r\n${QUESTION}`;
  const args = ['--headless', '--no-auto-update', '--stdio'];
  const output = await run(executable, args, { env, input, timeoutMs: ANSWER_TIMEOUT_MS }).then(
    ({ stdout }) => stdout.toString(),
    () => '',
  );
  const messages = output.split(/Content-Length: \d+\r\n\r\n/).map(parseRecord);
  const status = messages.find((message) => message?.id === 1)?.result;
  if (typeof status?.isAuthenticated !== 'boolean') return { state: 'unknown', detail: 'no answer' };
  return { state: status.isAuthenticated ? 'yes' : 'no', detail: METHODS[asText(status.authType)] ?? null };
}
