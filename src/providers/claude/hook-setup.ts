import { join } from 'node:path';
import { ConfigFile } from '../config/config-file.ts';
import { addHooks, addServer, findEntries, removeHooks, removeServer } from '../config/entries.ts';
import { json } from '../config/json.ts';
import { hookHandlers } from '../hook-format.ts';
import type { Created, HookSetup } from '../hook-setup.ts';
import { providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';

const SERVERS = 'mcpServers';

function open(env: Env, created?: Created): { settings: ConfigFile; state: ConfigFile } {
  return {
    settings: new ConfigFile(join(providerHome(env, 'CLAUDE_CONFIG_DIR', '.claude'), 'settings.json'), json, created),
    // Claude reads the user's MCP servers only from here. By default it lies beside the folder, not in it.
    state: new ConfigFile(join(providerHome(env, 'CLAUDE_CONFIG_DIR', ''), '.claude.json'), json, created),
  };
}

export const hookSetup: HookSetup = {
  inspect(env) {
    const { settings, state } = open(env);
    const obstacles = settings.get(['disableAllHooks']) ? [`disableAllHooks is set in ${settings.path}`] : [];
    return { ...findEntries(settings, state, SERVERS), obstacles };
  },

  async install(request) {
    const { settings, state } = open(request.env, request.created);
    addHooks(settings, hookHandlers([request.hookCommand]));
    addServer(state, SERVERS, request, {});
    return [...settings.edits(), ...state.edits()];
  },

  uninstall(env, created) {
    const { settings, state } = open(env, created);
    removeHooks(settings);
    removeServer(state, SERVERS);
    return [...settings.edits(), ...state.edits()];
  },
};
