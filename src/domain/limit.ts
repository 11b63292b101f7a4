import type { LimitKind } from './log/events.ts';
import { ago, duration } from './time.ts';

/** Completes the sentence "Claude Code …". */
export const LIMIT_PHRASES: Record<LimitKind, string> = {
  quota: 'hit its usage limit',
  rate: 'was rate limited',
  credit: 'ran out of credit',
  login: 'lost its login',
};

/** A provider's refusal to go on, taken from a structured record and never from text. */
export interface Limit {
  kind: LimitKind;
  at: string;
  /** Null when the provider did not say. */
  resetsAt: string | null;
}

/** How much of one quota is used. */
export interface Meter {
  usedPercent: number;
  /** The length of the quota's period. */
  windowMinutes: number | null;
  resetsAt: string | null;
  at: string;
}

/** What is known of one account, a provider with one configuration folder. */
export interface Allowance {
  /** The last limit, unless work has been seen since. It may have run out. */
  limit: (Limit & { nativeId: string }) | null;
  meters: Meter[];
  /** The time of the newest evidence, for or against a limit. */
  seenAt: string;
}

export const NOTHING_KNOWN: Allowance = { limit: null, meters: [], seenAt: '' };

/** How often a relay may start any one provider. */
export const DEFAULT_RELAY_ROUNDS = 3;

const MINUTE = 60_000;
/** Without a reset time, how long a limit is believed. The user may have paid or logged in since. */
const PRESUMED_MS: Record<LimitKind, number> = {
  rate: 5 * MINUTE,
  quota: 60 * MINUTE,
  credit: 60 * MINUTE,
  login: 60 * MINUTE,
};

export function limitEnd({ kind, at, resetsAt }: Limit): string {
  return resetsAt ?? new Date(Date.parse(at) + PRESUMED_MS[kind]).toISOString();
}

/** Without what has reset by now. */
export function currentAllowance({ limit, meters, seenAt }: Allowance, now: string): Allowance {
  return {
    limit: limit && limitEnd(limit) > now ? limit : null,
    meters: meters.filter((meter) => (meter.resetsAt ?? limitEnd({ ...meter, kind: 'quota' })) > now),
    seenAt,
  };
}

/** The newer evidence wins. */
export function mergeAllowances(one: Allowance, other: Allowance): Allowance {
  const { limit, seenAt } = other.seenAt > one.seenAt ? other : one;
  const { meters } = (other.meters[0]?.at ?? '') > (one.meters[0]?.at ?? '') ? other : one;
  return { limit, meters, seenAt };
}

/** "back in 1h 52m, at 14:17". */
export function describeReset({ resetsAt }: Pick<Limit, 'resetsAt'>, now: string): string {
  if (!resetsAt) return 'reset time unknown';
  const reset = new Date(resetsAt);
  const clock = [reset.getHours(), reset.getMinutes()].map((part) => String(part).padStart(2, '0')).join(':');
  return resetsAt > now ? `back in ${duration(reset.getTime() - Date.parse(now))}, at ${clock}` : `back since ${clock}`;
}

/** Completes the sentence "Claude Code …". */
export function describeLimit(limit: Limit, now: string): string {
  return `${LIMIT_PHRASES[limit.kind]} ${ago(limit.at, now)}${limit.resetsAt ? `, ${describeReset(limit, now)}` : ''}`;
}

/** "31% of 5h". */
export function describeMeter({ usedPercent, windowMinutes }: Meter): string {
  const window = windowMinutes ? ` of ${duration(windowMinutes * MINUTE).replace(' 0m', '')}` : '';
  return `${Math.round(usedPercent)}%${window}`;
}
