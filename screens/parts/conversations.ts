import type { Limit } from '../../src/core/conversations/limit.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import type { NativeConversation } from '../../src/domain/log/events.ts';
import { clip, oneLine } from '../../src/domain/text.ts';
import { ago } from '../../src/domain/time.ts';
import { now } from '../../src/system/clock.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { clockTime, dayAndTime, dayName } from './labels.ts';

export const LOGS_OFF = "Providers' logs are not read: `read_logs: false` is set.";

export function logsAreOff({ cache }: Dashboard): boolean {
  return cache.later(reads.readsLogs).value === false;
}

export function requestStart({ firstRequest }: NativeConversation, length: number): string {
  return clip(oneLine(clip(firstRequest, 2 * length)), length);
}

/** `Claude Code's conversation "Fix the login" (2m ago)` */
export function conversationName(conversation: NativeConversation, length = 80): string {
  const { provider, updatedAt } = conversation;
  return `${providerLabel(provider)}'s conversation "${requestStart(conversation, length)}" (${ago(updatedAt, now())})`;
}

/** This worktree's latest conversation, if it is outside any task and newer than what baton knows of. */
export function outsideConversation({ cache }: Dashboard): NativeConversation | undefined {
  return cache.later(reads.outside).value;
}

/** The limit that stopped whoever worked here last: in the outside conversation, or else in the task's last session. */
export function lastLimit({ cache }: Dashboard): Limit | undefined {
  const { value: outside, current: known } = cache.later(reads.outside);
  const { session, running } = cache.now(reads.overview);
  const last = outside ?? session?.id;
  if (!known || running || last === undefined) return undefined;
  const { value: limit, current } = cache.later(reads.limit, last);
  return current || limit?.nativeId === outside?.nativeId ? limit : undefined;
}

/** "hit its usage limit 2m ago, back at 14:17" */
export function describeLimit({ phrase, at, resetsAt }: Limit): string {
  const stopped = at ? `${phrase} ${ago(at, now())}` : phrase;
  if (!resetsAt) return stopped;
  if (Date.parse(resetsAt) <= Date.parse(now())) return `${stopped}, since reset`;
  return `${stopped}, back ${dayName(resetsAt) === 'Today' ? `at ${clockTime(resetsAt)}` : dayAndTime(resetsAt)}`;
}
