import { readNativeArgs } from '../native-args.ts';
import { type LaunchPlan, type LaunchRequest, MCP_SERVER } from '../provider.ts';
import { hookLine } from '../session-start-hook.ts';
import { configArgs } from './config-args.ts';
import { findHookTrust } from './hook-trust.ts';

const CONVERSATION_OPTIONS = ['resume', 'fork', '--last'];
// Codex's shared server would go on working after the user quits, and give hooks another launch's environment.
const NO_DAEMON = '--no-daemon';

export async function plan(request: LaunchRequest): Promise<LaunchPlan> {
  const { options, prompt } = readNativeArgs(request, 'codex', CONVERSATION_OPTIONS);
  const nativeId = request.resume?.nativeId;
  return {
    args: [
      ...(nativeId ? ['resume', nativeId] : []),
      NO_DAEMON,
      ...mcpArgs(request),
      ...(await hookArgs(request)),
      // Codex refuses a switch that is given twice.
      ...options.filter((option) => option !== NO_DAEMON),
      ...(prompt ? ['--', prompt] : []),
    ],
    env: {},
    files: {},
    nativeId,
  };
}

function mcpArgs({ mcpCommand: [command = '', ...args], mcpVariables }: LaunchRequest): string[] {
  return configArgs(`mcp_servers.${MCP_SERVER}`, {
    command,
    args,
    // Names only: the values stay out of the process list.
    env_vars: mcpVariables,
    // Holds the first request back until the tools are there.
    required: true,
    default_tools_approval_mode: 'approve',
    omit_tools_from: ['deferred'],
  });
}

async function hookArgs(request: LaunchRequest): Promise<string[]> {
  // A limit of 0 stops Codex from cutting the middle out of a long brief.
  const hooks = request.hookCommands.map((argv) => ({
    type: 'command',
    command: hookLine(argv),
    additionalContextLimit: 0,
  }));
  const definition = configArgs('hooks.SessionStart', [{ hooks }]);
  const trust = await findHookTrust(request, definition);
  // An untrusted hook would stop Codex at a review screen. Without one, the agent fetches the brief over MCP.
  return trust ? [...definition, ...configArgs('hooks.state', trust)] : [];
}
