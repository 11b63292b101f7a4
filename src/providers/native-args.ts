import { BatonError } from '../domain/errors.ts';
import type { LaunchRequest } from './provider.ts';

export interface NativeArgs {
  options: string[];
  /** baton's prompt, then any words after the user's own `--`, since a provider takes only one. May be empty. */
  prompt: string;
}

/** `conversationOptions` are refused: baton must know which conversation a session holds. */
export function readNativeArgs(
  { nativeArgs, prompt }: Pick<LaunchRequest, 'nativeArgs' | 'prompt'>,
  provider: string,
  conversationOptions: readonly string[],
): NativeArgs {
  const end = nativeArgs.includes('--') ? nativeArgs.indexOf('--') : nativeArgs.length;
  const options = nativeArgs.slice(0, end);
  const refused = findOption(options, conversationOptions);
  if (refused) {
    throw new BatonError(
      'bad_input',
      `The native argument ${refused} chooses a conversation, which baton does itself.`,
      `Leave it out. \`baton resume ${provider} [--session ID]\` continues one, and \`baton run ${provider}\` starts one.`,
    );
  }
  if (prompt && options[0]?.startsWith('-') === false) {
    throw new BatonError(
      'bad_input',
      'The native arguments begin with a prompt, and this launch already has one.',
      'Give the text with --prompt, or to a switch with --note.',
    );
  }
  return { options, prompt: [prompt, nativeArgs.slice(end + 1).join(' ')].filter(Boolean).join('\n\n') };
}

/** The first of `names` among the options, written alone, as `--long=value` or as `-svalue`. */
export function findOption(options: readonly string[], names: readonly string[]): string | undefined {
  const spells = (option: string, name: string): boolean =>
    option === name || (name.startsWith('-') && option.startsWith(name.startsWith('--') ? `${name}=` : name));
  return names.find((name) => options.some((option) => spells(option, name)));
}
