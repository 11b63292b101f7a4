import { BatonError } from '../domain/errors.ts';
import type { LaunchRequest } from './provider.ts';

export interface NativeArgs {
  options: string[];
  /** Ends the command line: `--` and the prompt, or nothing. */
  promptArgs: string[];
}

/** Words after the user's own `--` join baton's prompt, since a provider takes only one. */
export function splitNativeArgs({ nativeArgs, prompt }: Pick<LaunchRequest, 'nativeArgs' | 'prompt'>): NativeArgs {
  const end = nativeArgs.includes('--') ? nativeArgs.indexOf('--') : nativeArgs.length;
  const text = [prompt, nativeArgs.slice(end + 1).join(' ')].filter(Boolean).join('\n\n');
  return { options: nativeArgs.slice(0, end), promptArgs: text ? ['--', text] : [] };
}

/** The first of `names` among the options, written alone, as `--long=value` or as `-svalue`. */
export function findOption(options: readonly string[], names: readonly string[]): string | undefined {
  const spells = (option: string, name: string): boolean =>
    option === name || (name.startsWith('-') && option.startsWith(name.startsWith('--') ? `${name}=` : name));
  return names.find((name) => options.some((option) => spells(option, name)));
}

/** baton must know which conversation a session holds, and which brief that conversation has had. */
export function refuseConversationChoice(provider: string, options: readonly string[], names: readonly string[]): void {
  const name = findOption(options, names);
  if (!name) return;
  throw new BatonError(
    'bad_input',
    `The native argument ${name} chooses a conversation, which baton does itself.`,
    `Leave it out. \`baton resume ${provider} [--session ID]\` continues one, and \`baton run ${provider}\` starts one.`,
  );
}
