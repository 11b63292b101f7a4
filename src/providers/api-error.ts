import type { LimitKind } from '../domain/log/events.ts';

const NO_CREDIT = /credit balance|insufficient[_ ](?:balance|credits?|funds)/i;
const QUOTA = /insufficient_quota|usage[_ ]?limit|exceeded your current quota|quota exceeded|out of budget/i;
const RATE = /rate[_ ]?limit|too many requests/i;

/**
 * The limit behind a model API's error, for a provider that passes on any vendor's as it came.
 * `message` must be from an error record, never from a tool's output.
 */
export function limitKindOf(status: unknown, message: string): LimitKind | undefined {
  if (status === 401) return 'login';
  if (status === 402 || NO_CREDIT.test(message)) return 'credit';
  if (QUOTA.test(message)) return 'quota';
  return status === 429 || (status === undefined && RATE.test(message)) ? 'rate' : undefined;
}
