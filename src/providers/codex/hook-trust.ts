import { mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { userStateDir } from '../../system/user-dirs.ts';
import { type EventName, type Handler, hookHandlers } from '../hook-format.ts';
import type { Installation, LaunchRequest } from '../provider.ts';
import { configArgs } from './config-args.ts';

/** Codex's `hooks.state`: it runs a hook only when the hash of its definition is listed here. */
export type HookTrust = Record<string, { trusted_hash: string }>;

type Handlers = [EventName, Handler[]][];
type TrustRequest = Installation & Pick<LaunchRequest, 'root' | 'dryRun'>;

interface HookList {
  data: { hooks: { source: string; key: string; currentHash: string }[] }[];
}

export const UNASKED = '<asked of Codex>';
const PLACEHOLDER: HookTrust = { '<hook>': { trusted_hash: UNASKED } };
const KEPT = 8;

export function codexHandlers(commands: readonly string[][]): Handlers {
  // A limit of 0 stops Codex from cutting the middle out of a long brief.
  return hookHandlers(commands, { additionalContextLimit: 0 });
}

export function definitionArgs(handlers: Handlers): string[] {
  return handlers.flatMap(([name, hooks]) => configArgs(`hooks.${name}`, [{ hooks }]));
}

/** Trust for these hooks, given as arguments, and no others; undefined when Codex gives none. */
export async function findHookTrust(request: TrustRequest, handlers: Handlers): Promise<HookTrust | undefined> {
  const file = join(userStateDir(), 'codex-hook-trust.json');
  const key = [describeBuild(request.executable), ...definitionArgs(handlers)].join(' ');
  const remembered = recall(file);
  if (remembered[key]) return remembered[key];
  if (request.dryRun) return PLACEHOLDER;
  const trust = await askForTrust(request, handlers).catch(() => undefined);
  if (trust) remember(file, { ...remembered, [key]: trust });
  return trust;
}

/** Tells one build of Codex from another without starting it. A dry run may name one that is not installed. */
function describeBuild(executable: string): string {
  const stats = statSync(executable, { throwIfNoEntry: false });
  return stats ? `${realpathSync(executable)} ${stats.size} ${stats.mtimeMs}` : executable;
}

async function askForTrust(request: TrustRequest, handlers: Handlers): Promise<HookTrust | undefined> {
  const { askAppServer } = await import('./app-server.ts');
  const { data } = await askAppServer<HookList>(request, definitionArgs(handlers), 'hooks/list', {
    cwds: [request.root],
  });
  const ours = data.flatMap(({ hooks }) => hooks).filter(({ source }) => source === 'sessionFlags');
  if (ours.length !== handlers.flatMap(([, hooks]) => hooks).length) return undefined;
  return Object.fromEntries(ours.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
}

// The file only saves time. When it cannot be read or written, Codex is asked again.
function recall(file: string): Record<string, HookTrust> {
  try {
    return { ...JSON.parse(readFileSync(file, 'utf8')) };
  } catch {
    return {};
  }
}

function remember(file: string, trusts: Record<string, HookTrust>): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, JSON.stringify(Object.fromEntries(Object.entries(trusts).slice(-KEPT))), { mode: 0o600 });
  } catch {}
}
