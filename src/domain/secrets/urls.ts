import { matchFrom, type Span } from './spans.ts';
import { isPlaceholder, looksRandom } from './values.ts';

/** Greedy, because a password may hold `@`. It stops at `/`, so it never reaches past the next `://`. */
const USER_INFO = /([^\s/:"`<>,?#]*)(?::([^\s/"`<>]*))?@(?=[\w[${<-])/y;
/** A password with an unescaped `/`. Digits after the colon would be a port. */
const SLASHED_USER_INFO = /([\w.-]{0,64}):(?!\d{1,5}\b|[/$])([\w/+=-]{1,128})@(?=\w)/y;
const WEBHOOK =
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|[\w-]{1,63}\.webhook\.office\.com\/webhookb2)\/([\w/@-]{20,})/y;

/** Credentials before a URL's host, and webhook addresses whose path is the credential. */
export function findUrlSecrets(text: string, spans: Span[]): void {
  if (!text.includes('@') && !text.includes('hook')) return;
  for (let at = text.indexOf('://'); at >= 0; at = text.indexOf('://', at + 3)) {
    const start = at + 3;
    const webhook = matchFrom(WEBHOOK, text, start);
    if (webhook?.[1]) {
      const end = start + webhook[0].length;
      spans.push([end - webhook[1].length, end]);
    }
    const info = matchFrom(USER_INFO, text, start) ?? matchFrom(SLASHED_USER_INFO, text, start);
    if (!info) continue;
    const [, user = '', password] = info;
    const userEnd = start + user.length;
    if (user.length >= 20 && /^[\w-]+$/.test(user) && looksRandom(user)) spans.push([start, userEnd]);
    if (password && !isPlaceholder(password) && !/^\d{1,5}[?#,']/.test(password)) {
      spans.push([userEnd + 1, userEnd + 1 + password.length]);
    }
  }
}
