import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { readNativeArgs } from '../native-args.ts';
import { type LaunchPlan, type LaunchRequest, MCP_SERVER } from '../provider.ts';
import { launchSettings, takeUserSettings } from './settings.ts';

const CONVERSATION_OPTIONS = [
  '--resume',
  '-r',
  '--continue',
  '-c',
  '--session-id',
  '--fork-session',
  '--from-pr',
  '--teleport',
];
const MCP_FILE = 'mcp.json';
const SETTINGS_FILE = 'settings.json';

export function plan(request: LaunchRequest): LaunchPlan {
  const { options, prompt } = readNativeArgs(request, 'claude', CONVERSATION_OPTIONS);
  const { userSettings, otherOptions } = takeUserSettings(options, request.root);
  const { resume, fork } = request;
  const nativeId = resume && !fork ? resume.nativeId : randomUUID();
  const [command, ...args] = request.mcpCommand;
  // The server inherits Claude's environment. Without `alwaysLoad` the model has to search for the tools first.
  const mcpServers = { [MCP_SERVER]: { command, args, alwaysLoad: true } };
  return {
    args: [
      ...(resume ? ['--resume', resume.nativeId] : ['--session-id', nativeId]),
      ...(fork ? ['--fork-session', '--session-id', nativeId] : []),
      // --mcp-config takes any number of values, so one of our own options must follow it.
      ...['--mcp-config', join(request.launchDir, MCP_FILE)],
      ...['--settings', join(request.launchDir, SETTINGS_FILE)],
      ...otherOptions,
      // Even after `--`, Claude runs a lone word such as `update` as its own command.
      ...(prompt ? ['--', prompt.replace(/^[a-z-]+$/, '$& ')] : []),
    ],
    env: {},
    files: {
      [MCP_FILE]: JSON.stringify({ mcpServers }, null, 2),
      [SETTINGS_FILE]: JSON.stringify(launchSettings(userSettings, request.hookCommands), null, 2),
    },
    nativeId,
  };
}
