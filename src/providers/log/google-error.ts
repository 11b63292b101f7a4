import type { EventOf, LimitKind } from '../../domain/log/events.ts';

/** The first that fits counts. Every 429 speaks of a quota, even one that passes within a minute. */
const KINDS: [LimitKind, RegExp][] = [
  ['login', /API key not valid|API_KEY_INVALID|UNAUTHENTICATED/],
  ['credit', /prepayment credits are depleted/],
  ['quota', /exhausted your (?:daily quota|capacity)|QUOTA_EXHAUSTED|quota reached/i],
  ['rate', /RESOURCE_EXHAUSTED|(?:Error|code"?:?) ?429\b|Please wait and try again later/],
];
const RESET = /(?:resets? (?:after|in)|retry (?:after|in)) (?=\d)(?:(\d+)h)?(?:(\d+)m(?!s))?(?:([\d.]+)s)?/i;

/** The limit that an error record of Google's API stands for. Both of its CLIs log only the error's wording. */
export function limitOfError(
  error: string,
  at: string | null,
): Pick<EventOf<'limit'>, 'kind' | 'resetsAt'> | undefined {
  const kind = KINDS.find(([, pattern]) => pattern.test(error))?.[0];
  if (!kind) return undefined;
  const [, hours = 0, minutes = 0, seconds = 0] = RESET.exec(error) ?? [];
  const waitMs = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  return { kind, resetsAt: at && waitMs ? new Date(Date.parse(at) + waitMs).toJSON() : null };
}
