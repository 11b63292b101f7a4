import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { BatonError } from '../../domain/errors.ts';
import { findOption, readNativeArgs } from '../native-args.ts';
import type { LaunchPlan, LaunchRequest } from '../provider.ts';
import { CONFIG_VARIABLE, launchConfig } from './config.ts';
import { OWNER_VARIABLE, PROMPT_FILE, pluginSource } from './plugin.ts';

const CONVERSATION_OPTIONS = ['--continue', '-c', '--session', '-s', '--fork'];
const PLUGIN_FILE = 'baton.mjs';

export function plan(request: LaunchRequest): LaunchPlan {
  const { options, prompt } = readNativeArgs(request, 'opencode', CONVERSATION_OPTIONS);
  const nativeId = request.resume?.nativeId;
  if ((prompt || nativeId) && findOption(options, ['--prompt'])) {
    const hint = "Give the text with baton's --prompt, or to a switch with --note.";
    throw new BatonError('bad_input', 'The native argument --prompt would be lost in this launch.', hint);
  }
  // OpenCode drops --prompt beside --session, so there the plugin sends it.
  const isSentByPlugin = Boolean(prompt && nativeId);
  if (isSentByPlugin && findOption(options, ['--pure'])) {
    const message = 'With --pure, OpenCode cannot be given a prompt in a conversation that it resumes.';
    throw new BatonError('bad_input', message, 'Leave --pure out, or pass --new-session.');
  }
  const pluginUrl = pathToFileURL(join(request.launchDir, PLUGIN_FILE)).href;
  return {
    args: [
      ...(nativeId ? ['--session', nativeId] : []),
      ...options,
      ...(prompt && !nativeId ? [`--prompt=${prompt}`] : []),
    ],
    env: {
      [CONFIG_VARIABLE]: launchConfig(request.env[CONFIG_VARIABLE], pluginUrl, request.mcpCommand),
      [OWNER_VARIABLE]: '',
    },
    files: {
      [PLUGIN_FILE]: pluginSource(request),
      ...(isSentByPlugin && { [PROMPT_FILE]: JSON.stringify(promptBody(prompt, options), null, 2) }),
    },
    nativeId,
  };
}

/** A prompt that does not pass through OpenCode's interface must name the model and agent that the user chose. */
function promptBody(text: string, args: string[]): object {
  const options = { model: { type: 'string', short: 'm' }, agent: { type: 'string' } } as const;
  const { model, agent } = parseArgs({ args, options, strict: false }).values;
  const [, providerID, modelID] = /^([^/]+)\/(.+)/.exec(String(model)) ?? [];
  return { parts: [{ type: 'text', text }], agent, model: modelID && { providerID, modelID } };
}
