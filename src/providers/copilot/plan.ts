import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { BatonError } from '../../domain/errors.ts';
import { hookHandlers } from '../hook-format.ts';
import { findOption, readNativeArgs } from '../native-args.ts';
import { type LaunchPlan, type LaunchRequest, MCP_SERVER } from '../provider.ts';

const CONVERSATION_OPTIONS = ['--resume', '-r', '--continue', '--session-id', '--connect'];
const PROMPT_OPTIONS = ['--interactive', '-i', '--prompt', '-p'];
const MCP_FILE = 'mcp-config.json';
const HOOKS_FILE = 'hooks.json';
/** A compaction drops what a hook has said, and no hook runs after it. Instructions stay. */
const REMINDER =
  "Your task is in the baton brief. If you see no brief, as after a compaction, call baton's get_handoff_context tool.";

export function plan(request: LaunchRequest): LaunchPlan {
  const { launchDir, resume, root, env } = request;
  const { options, prompt } = readNativeArgs(request, 'copilot', CONVERSATION_OPTIONS);
  const second = prompt && findOption(options, PROMPT_OPTIONS);
  if (second) {
    const message = `The native argument ${second} gives a prompt, and this launch already has one.`;
    throw new BatonError('bad_input', message, 'Give the text with --prompt, or to a switch with --note.');
  }
  const nativeId = resume?.nativeId ?? randomUUID();
  const [command, ...args] = request.mcpCommand;
  const hooks = hookHandlers(request.hookCommands).map(([event, handlers]) => [
    event,
    handlers.map(({ type, command: bash }) => ({ type, bash })),
  ]);
  const files = {
    [MCP_FILE]: { mcpServers: { [MCP_SERVER]: { type: 'local', command, args, tools: ['*'] } } },
    [HOOKS_FILE]: { version: 1, hooks: Object.fromEntries(hooks) },
    'plugin.json': { name: 'baton', version: '1.0.0', hooks: HOOKS_FILE },
  };
  return {
    args: [
      // Without -C, Copilot goes back to the conversation's last folder, which may be another worktree.
      ...(resume ? ['--resume', nativeId, '-C', root] : ['--session-id', nativeId]),
      `--allow-tool=${MCP_SERVER}`,
      ...['--additional-mcp-config', `@${join(launchDir, MCP_FILE)}`],
      ...['--plugin-dir', launchDir],
      ...options,
      // In one word, since the prompt may look like an option.
      ...(prompt ? [`--interactive=${prompt}`] : []),
    ],
    env: {
      COPILOT_CUSTOM_INSTRUCTIONS_DIRS: [env.COPILOT_CUSTOM_INSTRUCTIONS_DIRS, launchDir].filter(Boolean).join(','),
    },
    files: {
      ...Object.fromEntries(Object.entries(files).map(([name, content]) => [name, JSON.stringify(content, null, 2)])),
      'baton.instructions.md': REMINDER,
    },
    nativeId,
  };
}
