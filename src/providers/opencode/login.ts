import { run } from '../../system/run.ts';
import { ANSWER_TIMEOUT_MS, type Installation, type Login } from '../provider.ts';

/** OpenCode takes seconds to start, even on an idle machine. */
const TIMEOUT_MS = 3 * ANSWER_TIMEOUT_MS;

/** OpenCode has a login for each vendor, and lists only the models that it can use. Some of its own need none. */
export async function readLogin({ executable, env }: Installation): Promise<Login> {
  // In a repository it would leave a file in `.git`, and with plugins it would first install their packages.
  const options = { cwd: '/', env: { ...env, OPENCODE_DISABLE_MODELS_FETCH: '1' }, timeoutMs: TIMEOUT_MS };
  const models = await run(executable, ['models', '--pure'], options).then(
    ({ stdout }): string[] => stdout.toString().match(/^[\w.-]+\/\S+$/gm) ?? [],
    (): string[] => [],
  );
  if (models.some((model) => !model.startsWith('opencode/'))) return { state: 'yes', detail: null };
  return { state: 'unknown', detail: models.length > 0 ? "only OpenCode's own models" : 'no answer' };
}
