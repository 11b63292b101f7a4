import type { LimitKind } from '../../domain/log/events.ts';
import { asText, type LogRecord } from '../log/record.ts';

const LIMITS = new Map<unknown, LimitKind>([
  ['rate_limit', 'rate'],
  ['user_weekly_rate_limited', 'quota'],
  ['quota', 'quota'],
  ['billing_not_configured', 'credit'],
  ['authentication', 'login'],
]);

/** A subagent's records are in the same log. */
export function isSubagents({ agentId, data }: LogRecord): boolean {
  return Boolean(agentId || data?.parentToolCallId);
}

/** What the user typed. Skills, other agents and autopilot write messages too, and are named as their source. */
export function wordsOf(record: LogRecord): string | undefined {
  const { type, data } = record;
  if (type !== 'user.message' || !data || isSubagents(record) || data.isAutopilotContinuation) return undefined;
  const text = asText(data.content);
  return text.trim() && (data.source ?? 'user') === 'user' ? text : undefined;
}

export function limitOf({ type, data }: LogRecord): LimitKind | undefined {
  if (type !== 'session.error' || !LIMITS.has(data?.errorType)) return undefined;
  return LIMITS.get(data.errorCode) ?? LIMITS.get(data.errorType);
}

/** Copilot's todo list is a table, which the agent changes with SQL. */
export function changesTodos({ type, data }: LogRecord): boolean {
  if (type !== 'tool.execution_start' || data?.toolName !== 'sql') return false;
  return /\b(?:into|update|delete\s+from)\s+["`]?todos\b/i.test(asText(data.arguments?.query));
}
