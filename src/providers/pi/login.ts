import { run } from '../../system/run.ts';
import { findOption } from '../native-args.ts';
import { ANSWER_TIMEOUT_MS, type Installation, type Login } from '../provider.ts';

/** pi has a login for each vendor, and lists only the models that it has one for. */
export async function readLogin({ executable, env, nativeArgs = [] }: Installation): Promise<Login> {
  const models = await run(executable, ['--offline', '--list-models'], { env, timeoutMs: ANSWER_TIMEOUT_MS }).then(
    ({ stdout }) => stdout.toString(),
    () => '',
  );
  if (/^provider +model\b/m.test(models)) return { state: 'yes', detail: null };
  if (!models.includes('No models available')) return { state: 'unknown', detail: 'no answer' };
  const option = findOption(nativeArgs, ['--api-key', '--agent-dir', '--extension', '-e']);
  return option ? { state: 'unknown', detail: `depends on ${option}` } : { state: 'no', detail: null };
}
