import type { Limit } from '../../domain/limit.ts';
import { limitKindOf } from '../api-error.ts';
import { asCount, asText, type LogRecord } from '../log/record.ts';

/** The limit that an answer failed on. OpenCode stores an error only once it has given up retrying. */
export function limitOf({ error, time }: LogRecord): Pick<Limit, 'kind' | 'resetsAt'> | undefined {
  if (error?.name === 'ProviderAuthError') return { kind: 'login', resetsAt: null };
  if (error?.name !== 'APIError') return undefined;
  const { statusCode, message, responseBody, responseHeaders } = error.data ?? {};
  const kind = limitKindOf(statusCode, `${asText(message)} ${asText(responseBody)}`);
  // The header holds seconds or a date.
  const wait = asText(responseHeaders?.['retry-after']);
  const resetsAt = /^[\d.]+$/.test(wait) ? asCount(time?.completed ?? time?.created) + Number(wait) * 1000 : wait;
  return kind && { kind, resetsAt: new Date(resetsAt).toJSON() };
}
