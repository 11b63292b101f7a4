import { matchFrom, type Span } from './spans.ts';
import { isPlaceholder, looksLikePassword, looksRandom, readValue, wholeSpan } from './values.ts';

const SCHEME = /\\?["'`]?(?:(Bearer|Basic|Token|Bot|ApiKey|Negotiate|NTLM) +)?/iy;
const COOKIES = /(\\?["']?)((?:[\w.%-]{1,64}=[^\s;"'`\\]*(?:; ?(?=[\w.%-]{1,64}=))?){1,100})/y;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite)$/i;

/** The credential in an Authorization header's value. The scheme stays readable. */
export function findAuthorization(text: string, index: number, spans: Span[]): number {
  const scheme = matchFrom(SCHEME, text, index);
  const value = readValue(text, index + (scheme?.[0].length ?? 0));
  if (!value || value.quoted || isPlaceholder(value.text) || !/^[\w.~+/=|:-]+$/.test(value.text)) return index;
  const encoded = scheme?.[1] && value.text.length >= 8 && /=$|[a-z][A-Z].*[a-z][A-Z]|^[\w-]{20,}$/.test(value.text);
  if (!encoded && !looksLikePassword(value.text) && !looksRandom(value.text)) return index;
  const span = wholeSpan(text, value);
  spans.push(span);
  return span[1];
}

/** The values in a Cookie or Set-Cookie header, except short ones such as `theme=dark`. */
export function findCookies(text: string, index: number, spans: Span[]): number {
  const [, quote = '', cookies = ''] = matchFrom(COOKIES, text, index) ?? [];
  let start = index + quote.length;
  for (const cookie of cookies.split(';')) {
    const equals = cookie.indexOf('=');
    const value = cookie.slice(equals + 1);
    const secret = value.length >= 12 || looksLikePassword(value);
    if (secret && !isPlaceholder(value) && !COOKIE_ATTRIBUTE.test(cookie.slice(0, equals).trim())) {
      spans.push([start + equals + 1, start + cookie.length]);
    }
    start += cookie.length + 1;
  }
  return index + cookies.length;
}
