import { endOfMatch, MASK, matchFrom, type Span } from './spans.ts';

export interface Value {
  /** Enough of the value to judge it by. */
  text: string;
  span: Span;
  quoted: boolean;
}

/** Bounds the work for each value, since a rejected one is read again from the next name inside it. */
const MAX_JUDGED = 256;
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '`': '`', '「': '」', '„': '“', '“': '”', '«': '»' };
/** Stops at CJK, where no space ends a word, at an escaped line end, and before the next `&name=` or `;name=`. */
const BARE = /(?:[^\0- "'`\\&;,<\u2000-\uffff]|[&;,](?![\w.-]{1,40}[=:]|[\s&"']|$)|\\(?![nrt"'\\\s])|<(?!\/)){1,256}/y;
const TRAILING = '.:?)]}>';

/** The quoted string or bare word at `index`. `openQuote` is a quote that began earlier, as in `-u 'me:a b'`. */
export function readValue(text: string, index: number, openQuote?: string): Value | null {
  let start = index;
  let closer = openQuote;
  if (!closer) {
    const escaped = text[index] === '\\';
    closer = CLOSERS[text.charAt(escaped ? index + 1 : index)];
    if (closer) start += escaped ? 2 : 1;
    if (closer && escaped) closer = `\\${closer}`;
  }
  if (closer) {
    const line = text.slice(start, start + MAX_JUDGED);
    let length = line.indexOf(closer);
    while (length > 0 && line[length - 1] === '\\' && closer.length === 1) length = line.indexOf(closer, length + 1);
    const inside = line.slice(0, Math.max(length, 0));
    if (length === 0) return null;
    if (inside && !inside.includes('\n')) return { text: inside, span: [start, start + length], quoted: true };
  }
  let end = endOfMatch(BARE, text, start);
  if (end - start < MAX_JUDGED) while (end > start && TRAILING.includes(text.charAt(end - 1))) end--;
  if (end <= start) return null;
  return { text: text.slice(start, end), span: [start, end], quoted: false };
}

/** The span of an accepted value, past the part that was judged. */
export function wholeSpan(text: string, { span: [start, end] }: Value): Span {
  if (end - start < MAX_JUDGED) return [start, end];
  let last = end;
  for (let more = matchFrom(BARE, text, last); more; more = matchFrom(BARE, text, last)) last += more[0].length;
  return [start, last];
}

const VARIABLE =
  /^(?:\\?\$(?:[{(]|env:|\d$|(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*)(?:$|[-/:.[]))|[#%]?\{[{\w]|<|%[\w(]+(?:%|\)s)$|%s$)|\$\{/;
const FILLER =
  /^(?:\W+$|x{3,}$|your[-_ ]|\[?(?:redacted|masked|hidden|filtered)|(?:process|import\.meta)\.env|os\.environ)|\*{3}|xxxx|\.\.\.|[-_]here$/i;

/** Stands for a secret without being one. */
export function isPlaceholder(value: string): boolean {
  return value.startsWith(MASK.slice(0, -1)) || VARIABLE.test(value) || FILLER.test(value);
}

/** Generated strings switch between cases and digits far more often than names do. */
export function looksRandom(value: string): boolean {
  if (value.length < 8 || value.includes(' ')) return false;
  if (/^[a-f\d-]{16,}$/i.test(value)) return true;
  const sample = value.slice(0, 64);
  const pieces = sample.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const mixes = sample.match(/[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0;
  const mean = pieces.join('').length / pieces.length;
  return (
    (mixes >= 3 && mean < 4.5) ||
    (mixes >= 2 && mean < 2.6) ||
    (value.length >= 16 && mean < 2.8 && !/[-_.:]/.test(value))
  );
}

const ADDRESS =
  /^(?:(?:~|\.{1,2}|[A-Z]:)[/\\]|\/[a-z._-]+(?:\/|$)|[a-z+]+:\/\/|arn:|[\^~v>=]{0,2}\d+\.[\dx])|^[\w/.-]+\.(?:[jt]sx?|py|go|rs|md|txt|json|ya?ml|pem|key|env)(?::\d+)*$/;

/** A path, URL or version. */
export function isAddress(value: string): boolean {
  return ADDRESS.test(value);
}

/** Not a word of any language: letters mixed with digits or with symbols that names lack. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 6 || !/[A-Za-z]/.test(value) || !/\d|.[!@#$%^&*+]\w|[a-z][A-Z].*!$/.test(value)) return false;
  return !/^(?:(?:base|sha|md|aes|utf|argon|pbkdf|oauth|[hre]s|rfc|u?int|v)-?\d+[a-z]{0,5}|\d+)(?:-[a-z]+|-\d+)*$/i.test(
    value,
  );
}
