import { fillTemplate, hasPlaceholder } from '../../domain/command-template.ts';
import { BatonError } from '../../domain/errors.ts';
import { SHELL_SWITCH_PROMPT } from '../../domain/recall/turns.ts';
import type { Capabilities, LaunchPlan, LaunchRequest, Provider } from '../provider.ts';

const CAPABILITIES: Capabilities = {
  hookLimit: null,
  racesMcp: false,
  brief: 'A file',
  mcp: null,
  hooks: null,
  resume: null,
  log: null,
  limits: null,
  meter: null,
};

/** An agent that the user defined. baton knows how to start it, and nothing else. */
export function customProvider(
  name: string,
  [command = '', ...template]: readonly string[],
  label: string = name,
): Provider {
  return {
    name,
    label,
    command,
    custom: true,
    testedVersion: null,
    installCommand: `put ${command} on PATH`,
    loginCommand: command,
    capabilities: CAPABILITIES,
    account: () => name,
    hook: { parse: () => undefined, reply: (context) => context },
    plan: async (request) => plan(name, template, request),
    findLog: () => undefined,
    readLog: async () => ({ turns: 0, branch: null, unrecognised: true }),
    listConversations: async () => [],
    findAgent: async () => undefined,
    readLogin: async () => ({ state: 'unknown', detail: null }),
  };
}

function plan(name: string, template: string[], { briefFile, prompt, root, nativeArgs }: LaunchRequest): LaunchPlan {
  const isOwnPrompt = prompt !== undefined && prompt !== SHELL_SWITCH_PROMPT;
  if (isOwnPrompt && !hasPlaceholder(template, 'prompt')) {
    const hint = `Leave --prompt out, or add {prompt} to providers.${name}.command.`;
    throw new BatonError('bad_input', `The command for ${name} has no place for a prompt.`, hint);
  }
  // There is always a prompt, so no option is left without its value, and it never begins like an option.
  const next = isOwnPrompt ? `do this:\n\n${prompt}` : prompt ? 'carry on with the task.' : 'wait for my instructions.';
  const values = { brief: briefFile, prompt: `Read the baton brief in ${briefFile}, then ${next}`, root };
  return { args: [...fillTemplate(template, values), ...nativeArgs], env: {}, files: {} };
}
