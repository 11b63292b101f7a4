import { type Line, span } from '../../components/line.ts';
import { meter } from '../../components/meter.ts';
import { clamp } from '../../components/scroll.ts';
import type { ProviderChoice } from '../../src/core/providers/choices.ts';
import { describeMeter, LIMIT_PHRASES, type Limit, type Meter } from '../../src/domain/limit.ts';
import type { LimitKind } from '../../src/domain/log/events.ts';
import { ago, duration } from '../../src/domain/time.ts';
import { now } from '../../src/system/clock.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { outsideConversation } from './conversations.ts';
import { clockTime, dayAndTime, dayName, field, muted } from './labels.ts';

export const LIMIT_WORDS: Record<LimitKind, string> = {
  quota: 'limited',
  rate: 'limited',
  credit: 'no credit',
  login: 'signed out',
};

const NEARLY_USED = 80;
const MINUTE = 60_000;

/** The limit on the account of whoever worked here last: in the outside conversation, or else in the last session. */
export function lastLimit(dashboard: Dashboard): Limit | undefined {
  const last = outsideConversation(dashboard) ?? dashboard.cache.now(reads.overview).session;
  return dashboard.cache.later(reads.choices).value?.find(({ name }) => name === last?.provider)?.limit ?? undefined;
}

/** Completes "Claude Code …". The line under the tabs has no room for "usage". */
export function limitPhrase({ kind }: Limit): string {
  return kind === 'quota' ? 'hit its limit' : LIMIT_PHRASES[kind];
}

/** "at 14:17", or "3 Jan, 14:17". */
export function resetTime(resetsAt: string): string {
  return dayName(resetsAt) === 'Today' ? `at ${clockTime(resetsAt)}` : dayAndTime(resetsAt);
}

/** "hit its limit 2m ago, back at 14:17" */
export function limitStory(limit: Limit): string {
  return `${limitPhrase(limit)} ${ago(limit.at, now())}${limit.resetsAt ? `, back ${resetTime(limit.resetsAt)}` : ''}`;
}

/** Frames follow the clock by the minute, so seconds would stand still. */
export function timeLeft(resetsAt: string): string {
  const left = Date.parse(resetsAt) - Date.parse(now());
  return left < MINUTE ? '<1m' : duration(left);
}

export function quotaBar({ usedPercent }: Meter, width: number): Line {
  return meter(usedPercent, 100, width, usedPercent >= NEARLY_USED ? 'warning' : 'good');
}

/** The limit in force, and each quota with its reset. */
export function allowanceLines({ limit, meters }: ProviderChoice, width: number): Line[] {
  if (!limit && meters.length === 0) return field('Quota', 'unknown: its logs do not say', width);
  const left = limit?.resetsAt ? ` (in ${timeLeft(limit.resetsAt)})` : '; reset time unknown';
  const quotas = meters.flatMap((one, index): Line[] => [
    [
      ...muted((index === 0 ? 'Quota' : '').padEnd(11)),
      ...quotaBar(one, clamp(width - 24, 4, 20)),
      span(` ${describeMeter(one)}`),
    ],
    ...field(' ', one.resetsAt && `resets ${resetTime(one.resetsAt)} (in ${timeLeft(one.resetsAt)})`, width),
  ]);
  return [...field('Limit', limit && `× ${limitStory(limit)}${left}`, width), ...quotas];
}
