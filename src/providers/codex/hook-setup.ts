import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { BatonError } from '../../domain/errors.ts';
import { ConfigFile } from '../config/config-file.ts';
import {
  addHooks,
  addServer,
  findEntries,
  listOurSlots,
  listSlots,
  removeHooks,
  removeServer,
  type Slot,
} from '../config/entries.ts';
import { json } from '../config/json.ts';
import type { Path } from '../config/syntax.ts';
import { toml } from '../config/toml.ts';
import { EVENT_NAMES } from '../hook-format.ts';
import type { Created, FileEdit, HookSetup } from '../hook-setup.ts';
import { providerHome } from '../log-folder.ts';
import type { Env } from '../provider.ts';
import { codexHandlers, findHookTrust, UNASKED } from './hook-trust.ts';

const SERVERS = 'mcp_servers';

interface Files {
  home: string;
  config: ConfigFile;
  /** The file that holds the hooks. It may be `config`. */
  hooks: ConfigFile;
}

function open(env: Env, created?: Created): Files {
  const given = providerHome(env, 'CODEX_HOME', '.codex');
  // Trust is filed under the file's path as Codex spells it, and Codex resolves links only in CODEX_HOME.
  const home = env.CODEX_HOME && existsSync(given) ? realpathSync(given) : given;
  const config = new ConfigFile(join(home, 'config.toml'), toml, created);
  const apart = new ConfigFile(join(home, 'hooks.json'), json, created);
  // Codex warns at every start when both files hold hooks.
  return { home, config, hooks: apart.get(['hooks']) && listOurSlots(config).length === 0 ? apart : config };
}

function editsOf({ config, hooks }: Files): FileEdit[] {
  return [...new Set([config, hooks])].flatMap((file) => file.edits());
}

function keyEnding({ event, group, index }: Slot): string {
  return `:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:${group}:${index}`;
}

function trustPath(hooks: ConfigFile, slot: Slot): Path {
  return ['hooks', 'state', hooks.path + keyEnding(slot)];
}

export const hookSetup: HookSetup = {
  inspect(env) {
    const { config, hooks } = open(env);
    const { commands, gaps } = findEntries(hooks, config, SERVERS);
    const obstacles = config.get(['features', 'hooks']) === false ? [`features.hooks is off in ${config.path}`] : [];
    for (const slot of listOurSlots(hooks)) {
      const trust = config.get<{ trusted_hash?: string; enabled?: boolean }>(trustPath(hooks, slot));
      if (!trust?.trusted_hash) gaps.push(`the ${slot.event} hook is not trusted`);
      if (trust?.enabled === false) obstacles.push(`the ${slot.event} hook is switched off in Codex's /hooks`);
    }
    return { commands, gaps, obstacles };
  },

  async install(request) {
    const files = open(request.env, request.created);
    const { home, config, hooks } = files;
    const handlers = codexHandlers([request.hookCommand]);
    // A hash covers a hook's definition and not its place, so Codex can be asked before the hook is in a file.
    const hashes = await findHookTrust({ ...request, root: home }, handlers);
    if (!hashes) {
      const hint = 'Check that `codex` starts by itself, then try again. Nothing was changed.';
      throw new BatonError('launch_failed', "Codex did not say how to trust baton's hooks.", hint);
    }
    addHooks(hooks, handlers);
    for (const slot of listOurSlots(hooks)) {
      const ending = keyEnding({ ...slot, group: 0, index: 0 });
      const hash = Object.entries(hashes).find(([key]) => key.endsWith(ending))?.[1].trusted_hash;
      const path = trustPath(hooks, slot);
      if (!config.get([...path, 'trusted_hash'])) replaceTrust(config, path, { trusted_hash: hash ?? UNASKED });
      else if (hash) config.set([...path, 'trusted_hash'], hash);
    }
    addServer(config, SERVERS, request, { env_vars: request.mcpVariables });
    return editsOf(files);
  },

  uninstall(env, created) {
    const files = open(env, created);
    const { config, hooks } = files;
    const readSlots = (): Slot[] => EVENT_NAMES.flatMap((event) => listSlots(hooks, event));
    const theirs = readSlots().filter(({ ours }) => !ours);
    for (const slot of listOurSlots(hooks)) config.remove(trustPath(hooks, slot));
    removeHooks(hooks);
    // Trust goes by position. A hook that the user added after baton's has moved up, and its trust must follow.
    for (const [position, slot] of readSlots().entries()) {
      const [from, to] = [trustPath(hooks, theirs[position] as Slot), trustPath(hooks, slot)];
      const trust = config.get<object>(from);
      if (!trust || from.at(-1) === to.at(-1)) continue;
      replaceTrust(config, to, trust);
      config.remove(from);
    }
    removeServer(config, SERVERS);
    return editsOf(files);
  },
};

function replaceTrust(config: ConfigFile, path: Path, trust: object): void {
  const merged = { ...config.get<object>(path), ...trust };
  config.remove(path);
  config.set(path, merged);
}
