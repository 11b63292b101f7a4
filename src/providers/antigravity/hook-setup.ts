import { join } from 'node:path';
import { shellLine } from '../../domain/text.ts';
import { ConfigFile } from '../config/config-file.ts';
import { addServer, describeEntries, removeServer } from '../config/entries.ts';
import { json } from '../config/json.ts';
import { hookWords, launchOnlyLine } from '../hook-format.ts';
import { type Created, type HookSetup, INSTALLED } from '../hook-setup.ts';
import type { Env } from '../provider.ts';
import { configFolder } from './folders.ts';

const SERVERS = 'mcpServers';
/** Hooks come in named bundles. */
const BUNDLE = 'baton';
/** Nothing but the second, which comes before every model request, reaches a resumed conversation. */
const LINES = { SessionStart: shellLine, PreInvocation: launchOnlyLine };
const EVENTS = Object.keys(LINES);

function open(env: Env, created?: Created): { hooks: ConfigFile; servers: ConfigFile } {
  const file = (name: string): ConfigFile => new ConfigFile(join(configFolder(env), name), json, created);
  return { hooks: file('hooks.json'), servers: file('mcp_config.json') };
}

function listOurHooks(hooks: ConfigFile): { event: string; index: number; argv: string[] }[] {
  return EVENTS.flatMap((event) =>
    hooks
      .list<{ command?: string } | null>([BUNDLE, event])
      .map((handler, index) => ({ event, index, argv: hookWords(String(handler?.command)) }))
      .filter(({ argv }) => argv.at(-1) === INSTALLED),
  );
}

export const hookSetup: HookSetup = {
  inspect(env) {
    const { hooks, servers } = open(env);
    const obstacles = hooks.get([BUNDLE, 'enabled']) === false ? [`${BUNDLE}.enabled is false in ${hooks.path}`] : [];
    return { ...describeEntries(listOurHooks(hooks), servers, SERVERS, EVENTS), obstacles };
  },

  async install(request) {
    const { hooks, servers } = open(request.env, request.created);
    for (const [event, line] of Object.entries(LINES)) {
      const index = listOurHooks(hooks).find((one) => one.event === event)?.index ?? hooks.list([BUNDLE, event]).length;
      hooks.set([BUNDLE, event, index], { command: line(request.hookCommand) });
    }
    addServer(servers, SERVERS, request, {});
    return [...hooks.edits(), ...servers.edits()];
  },

  uninstall(env, created) {
    const { hooks, servers } = open(env, created);
    for (const { event, index } of listOurHooks(hooks).reverse()) hooks.remove([BUNDLE, event, index]);
    removeServer(servers, SERVERS);
    return [...hooks.edits(), ...servers.edits()];
  },
};
