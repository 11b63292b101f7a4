import { readFileSync, writeFileSync } from 'node:fs';
import { answerInstalledHook } from '../core/hooks/installed.ts';
import { answerLaunchedHook } from '../core/hooks/launched.ts';
import { asBatonError } from '../domain/errors.ts';
import { oneLine } from '../domain/text.ts';
import { INSTALLED } from '../providers/hook-setup.ts';
import { findProvider } from '../providers/registry.ts';
import { DETACHED } from '../system/detach.ts';

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;

/**
 * `baton hook <provider> <part | --installed>`, or `baton hook --detached <chore> <folder>`.
 * It fails open: whatever goes wrong, the provider carries on.
 */
export async function runHook([name = '', part = '1', root = '.']: string[]): Promise<void> {
  try {
    if (name === DETACHED) return await (await import('../core/checkpoints/chores.ts')).runChore(part, root);
    const provider = findProvider(name);
    // File descriptors, since loading Node's streams would take a tenth of the hook's time.
    const input = readFileSync(STDIN, 'utf8');
    await provider.hook.hold?.(input);
    const event = provider.hook.parse(input);
    if (!event) return;
    const reply = (context: string): void => writeFileSync(STDOUT, provider.hook.reply(context, event.kind));
    const call = { provider, event, reply };
    await (part === INSTALLED ? answerInstalledHook(call) : answerLaunchedHook(call, Number(part)));
  } catch (error) {
    writeFileSync(STDERR, `baton: ${oneLine(asBatonError(error).message)}\n`);
  }
}
