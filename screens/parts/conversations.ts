import { providerLabel } from '../../src/core/providers/label.ts';
import type { NativeConversation } from '../../src/domain/log/events.ts';
import { clip, oneLine } from '../../src/domain/text.ts';
import { ago } from '../../src/domain/time.ts';
import { now } from '../../src/system/clock.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';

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
