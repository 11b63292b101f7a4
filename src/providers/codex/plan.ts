import { readNativeArgs } from '../native-args.ts';
import { type LaunchPlan, type LaunchRequest, MCP_SERVER } from '../provider.ts';
import { configArgs } from './config-args.ts';
import { codexHandlers, definitionArgs, findHookTrust } from './hook-trust.ts';

const CONVERSATION_OPTIONS = ['resume', 'fork', '--last'];
// Codex's shared server would go on working after the user quits, and give hooks another launch's environment.
const NO_DAEMON = '--no-daemon';
// After a move or a copy, Codex would ask where to work, and offer the old folder first.
const STAY_HERE = configArgs('tui.resume_cwd', 'current');

export async function plan(request: LaunchRequest): Promise<LaunchPlan> {
  const { options, prompt } = readNativeArgs(request, 'codex', CONVERSATION_OPTIONS);
  const nativeId = request.resume?.nativeId;
  return {
    args: [
      ...(nativeId ? [request.fork ? 'fork' : 'resume', nativeId, ...STAY_HERE] : []),
      NO_DAEMON,
      ...mcpArgs(request),
      ...(await hookArgs(request)),
      // Codex refuses a switch that is given twice.
      ...options.filter((option) => option !== NO_DAEMON),
      ...(prompt ? ['--', prompt] : []),
    ],
    env: {},
    files: {},
    nativeId: request.fork ? undefined : nativeId,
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
  const handlers = codexHandlers(request.hookCommands);
  const trust = await findHookTrust(request, handlers);
  // An untrusted hook would stop Codex at a review screen. Without one, the agent fetches the brief over MCP.
  return trust ? [...definitionArgs(handlers), ...configArgs('hooks.state', trust)] : [];
}
