import { readFileSync, writeFileSync } from 'node:fs';
import { answerLaunchedHook } from '../core/hooks/launched.ts';
import { asBatonError } from '../domain/errors.ts';
import { oneLine } from '../domain/text.ts';
import { findProvider } from '../providers/registry.ts';

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;

/** `baton hook <provider> <part>`. It fails open: whatever goes wrong, the provider carries on. */
export async function runHook([name = '', part = '1']: string[]): Promise<void> {
  try {
    const provider = findProvider(name);
    // File descriptors, since loading Node's streams would take a tenth of the hook's time.
    const event = provider.hook.parse(readFileSync(STDIN, 'utf8'));
    if (!event) return;
    const reply = (context: string): void => writeFileSync(STDOUT, provider.hook.reply(context));
    await answerLaunchedHook({ provider, event, reply }, Number(part));
  } catch (error) {
    writeFileSync(STDERR, `baton: ${oneLine(asBatonError(error).message)}\n`);
  }
}
