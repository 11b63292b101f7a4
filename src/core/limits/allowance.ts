import { type Allowance, currentAllowance, type Limit, mergeAllowances, NOTHING_KNOWN } from '../../domain/limit.ts';
import type { Skim } from '../../domain/log/events.ts';
import type { Env, Provider } from '../../providers/provider.ts';
import { readStoredAllowance, storeAllowance } from '../../system/allowance-file.ts';
import { now } from '../../system/clock.ts';
import type { Settings } from '../../system/settings.ts';
import { providerEnv } from '../providers/env.ts';

/** The user's last message may have had no answer yet, so the turn before it counts too. */
const LAST_TURNS: Skim = { firstTurns: 0, lastTurns: 2, middleMessages: 0 };
/** No provider's quota runs longer than a week. */
const EVIDENCE_MS = 8 * 24 * 60 * 60 * 1000;
const CONVERSATIONS_READ = 3;
const EVERY_FOLDER = '/';

/** What one log says of its account. `stuck` means that not even the user has spoken since the limit. */
export async function readLogAllowance(
  provider: Provider,
  nativeId: string,
  logPath: string,
): Promise<Allowance & { stuck: boolean }> {
  const found = { ...NOTHING_KNOWN, stuck: false };
  await provider.readLog(
    logPath,
    (event) => {
      const at = event.at ?? found.seenAt;
      if (event.type === 'limit') {
        Object.assign(found, {
          limit: { kind: event.kind, resetsAt: event.resetsAt, at, nativeId },
          seenAt: at,
          stuck: true,
        });
      } else if (event.type === 'user') found.stuck = false;
      else if (event.type === 'agent' || event.type === 'edit' || event.type === 'run') {
        Object.assign(found, { limit: null, seenAt: at, stuck: false });
      }
    },
    LAST_TURNS,
  );
  return { ...found, meters: (await provider.readMeters?.(logPath)) ?? [] };
}

/** Adds evidence to what is stored of the account. Where there is nothing to remember, nothing is written. */
export function rememberAllowance(provider: Provider, env: Env, evidence: Allowance): void {
  const account = provider.account(env);
  const stored = readStoredAllowance(provider.name, account);
  const merged = mergeAllowances(stored, evidence);
  const worthKeeping = merged.limit !== null || stored.limit !== null || merged.meters.length > 0;
  if (worthKeeping && JSON.stringify(merged) !== JSON.stringify(stored)) storeAllowance(provider.name, account, merged);
}

/** For a limit that a hook reported, since the provider's log does not show it. */
export function rememberLimit(provider: Provider, nativeId: string, reported: Pick<Limit, 'kind' | 'resetsAt'>): void {
  const at = now();
  rememberAllowance(provider, process.env, { limit: { ...reported, at, nativeId }, meters: [], seenAt: at });
}

/** What is stored of the account, and what its latest conversations say, in any folder and whoever started them. */
export async function readAllowance(
  provider: Provider,
  settings: Settings,
  options: { remember: boolean },
): Promise<Allowance> {
  const env = providerEnv(provider, settings);
  let allowance = readStoredAllowance(provider.name, provider.account(env));
  const updatedAfter = [allowance.seenAt, new Date(Date.now() - EVIDENCE_MS).toISOString()].sort()[1];
  const query = { limit: CONVERSATIONS_READ, updatedAfter };
  try {
    for (const { nativeId, logPath, updatedAt } of settings.readLogs
      ? await provider.listConversations(EVERY_FOLDER, env, query)
      : []) {
      if (updatedAt > allowance.seenAt)
        allowance = mergeAllowances(allowance, await readLogAllowance(provider, nativeId, logPath));
    }
    if (options.remember) rememberAllowance(provider, env, allowance);
  } catch {
    // A log that cannot be read, or a state folder that cannot be written, leaves what was known.
  }
  return currentAllowance(allowance, now());
}
