import { describeReset, limitEnd } from '../../domain/limit.ts';
import { count } from '../../domain/text.ts';
import { now } from '../../system/clock.ts';
import type { ProviderChoice } from '../providers/choices.ts';

export interface RelayRules {
  /** In order, the one that began included. */
  providers: string[];
  /** Whether to wait for a reset when all are limited. */
  wait: boolean;
  /** How often any one provider may be started. */
  rounds: number;
}

export interface RelayStep {
  next: ProviderChoice;
  /** The reset to wait for; null to start after the short countdown. */
  waitUntil: string | null;
}

/** Who goes on after `limited`, or why nobody does. `started` lists every launch of this relay so far. */
export function chooseNext(
  choices: readonly ProviderChoice[],
  rules: RelayRules,
  started: readonly string[],
): RelayStep | { stop: string } {
  const from = rules.providers.indexOf(started.at(-1) ?? '') + 1;
  const inTurn = [...rules.providers.slice(from), ...rules.providers.slice(0, from)].flatMap(
    (name) => choices.find((choice) => choice.name === name && choice.installed) ?? [],
  );
  const eligible = inTurn.filter(({ name }) => started.filter((one) => one === name).length < rules.rounds);
  // The one that was just ended is limited, even if its reset time has passed meanwhile.
  const free = eligible.find(({ name, limit }) => !limit && name !== started.at(-1));
  if (free) return { next: free, waitUntil: null };

  const back = ({ limit }: ProviderChoice): string => (limit ? limitEnd(limit) : now());
  const byReset = (one: ProviderChoice, other: ProviderChoice): number =>
    Date.parse(back(one)) - Date.parse(back(other));
  // Waiting brings back neither credit nor a login.
  const mends = ({ limit }: ProviderChoice): boolean => limit?.kind !== 'credit' && limit?.kind !== 'login';
  const [awaited] = eligible.filter(mends).sort(byReset);
  if (rules.wait && awaited) return { next: awaited, waitUntil: back(awaited) };

  if (inTurn.some(({ name, limit }) => !limit && name !== started.at(-1)) || eligible.length === 0) {
    return { stop: `The relay stops here, at its cap of ${count(rules.rounds, 'round')}.` };
  }
  const [first] = inTurn.filter(({ limit }) => limit?.resetsAt).sort(byReset);
  const earliest = first?.limit
    ? `${first.label} is the first to return: ${describeReset(first.limit, now())}.`
    : 'None has said when it resets.';
  return { stop: `Every provider in the relay is limited. ${earliest}` };
}

/** Goes before "in 3s". */
export function describeStep({ next, waitUntil }: RelayStep): string {
  const anew = next.conversation === 'gone' ? ', in a new conversation since its last is gone,' : '';
  return `${waitUntil ? 'All are limited. ' : ''}${next.label} takes over${anew}`;
}
