import { shellLine } from '../../domain/text.ts';
import { addHooks, addServer, findEntries, removeHooks, removeServer } from '../config/entries.ts';
import { type Handler, launchOnlyLine } from '../hook-format.ts';
import type { HookSetup } from '../hook-setup.ts';
import { openSettings } from './settings.ts';

const SERVERS = 'mcpServers';
const EVENTS = ['SessionStart', 'BeforeAgent', 'PreCompress'];

// Not an extension: linking one marks the current folder as trusted, and its server would ask before every call.
export const hookSetup: HookSetup = {
  inspect(env) {
    const settings = openSettings(env);
    const isOff = settings.get(['hooksConfig', 'enabled']) === false;
    const obstacles = isOff ? [`hooksConfig.enabled is false in ${settings.path}`] : [];
    return { ...findEntries(settings, settings, SERVERS, EVENTS), obstacles };
  },

  async install(request) {
    const settings = openSettings(request.env, request.created);
    // Gemini shows a hook's name while it runs, or else its whole command.
    const named = (command: string): Handler[] => [{ type: 'command', name: 'baton', command }];
    const handlers = named(shellLine(request.hookCommand));
    addHooks(settings, [
      ['SessionStart', handlers],
      ['BeforeAgent', named(launchOnlyLine(request.hookCommand))],
      ['PreCompress', handlers, { matcher: 'manual' }],
    ]);
    // A launch cannot approve the tools instead: `--policy` would replace the user's own policies.
    addServer(settings, SERVERS, request, { trust: true });
    return settings.edits();
  },

  uninstall(env, created) {
    const settings = openSettings(env, created);
    removeHooks(settings, EVENTS);
    removeServer(settings, SERVERS);
    return settings.edits();
  },
};
