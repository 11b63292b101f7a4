import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BriefFacts } from '../../domain/brief/facts.ts';
import type { Provider } from '../../providers/provider.ts';
import type { Settings } from '../../system/settings.ts';
import { userStateDir } from '../../system/user-dirs.ts';
import { readHookState } from './states.ts';

/** What a launch of this provider can reach baton with. */
export async function findTools(provider: Provider, settings: Settings): Promise<BriefFacts['tools']> {
  const { mcp, needsSetup } = provider.capabilities;
  if (!needsSetup) return mcp === null ? 'cli' : 'mcp';
  // Disabling silences them only outside launches.
  return ['installed', 'disabled'].includes((await readHookState(provider, settings)).status) ? 'mcp' : 'cli';
}

/** Whether a switch must start a new conversation, since its prompt would miss the old one. */
export async function switchesAfresh(provider: Provider, settings: Settings): Promise<boolean> {
  return provider.capabilities.racesResume === true && (await findTools(provider, settings)) === 'cli';
}

/** Says what a launch without set-up lacks, the first time only. */
export function adviseSetup({ name, label, capabilities }: Provider, tools: BriefFacts['tools']): string[] {
  const marker = join(userStateDir(), 'setup-advised', name);
  if (!capabilities.needsSetup || tools === 'mcp' || existsSync(marker)) return [];
  try {
    mkdirSync(dirname(marker), { recursive: true, mode: 0o700 });
    writeFileSync(marker, '');
  } catch {
    // Hearing it twice is better than a launch that fails.
  }
  return [
    `${label} keeps the journal through shell commands. \`baton mcp setup ${name}\` would add baton's MCP tools, and hooks that bring the rules up to date after /clear.`,
  ];
}
