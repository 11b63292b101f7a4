import { assignsSecret } from './assignments.ts';
import { findAuthorization, findCookies } from './headers.ts';
import { kindOfName, kindOfWord, NAME_CUE, type NameKind } from './names.ts';
import { readProseSecret } from './prose.ts';
import { endOfMatch, matchFrom, type Span } from './spans.ts';
import { readValue, type Value, wholeSpan } from './values.ts';

const NAME_CHARACTER = /[\w-]/;
const NAME_REST = /[\w-]*/y;
/** Ordinary talk has no sign of a value after the name, and is dropped before the costlier patterns are compiled. */
const VALUE_AHEAD = /[:=>"'`\\*]|[ \tはがを：是][^\n]{0,80}?(?:[:="'\d!@#「„“]|[a-z][A-Z])/y;
/** `=`, `:`, `:=` or `=>`, after any closing quote, bold mark or type; XML's `>`; the comma between two strings. */
const SEPARATOR =
  /(?:\\?["'`]\]?|\*\*)?(?:(?:: ?&?[A-Za-z]{3,9})? {1,20}=(?![=>]) {0,20}|[ \t]{0,20}(?::=|=>|=(?!=)|:(?!:)(?:\*\*(?= ))?)[ \t]{0,20})|>|\\?["'], ?(?=\\?["'])/y;
const MAX_NAME_PART = 60;

/** Secrets that the name before them gives away: in assignments, flags, headers, query strings and sentences. */
export function findNamedSecrets(text: string, spans: Span[]): void {
  let from = 0;
  for (let cue = matchFrom(NAME_CUE, text, 0); cue; cue = matchFrom(NAME_CUE, text, from)) {
    const [word] = cue;
    const cueEnd = cue.index + word.length;
    const nameEnd = word.endsWith('=') ? cueEnd - 1 : endOfMatch(NAME_REST, text, cueEnd);
    const foreignKind = kindOfWord(word);
    from = foreignKind ? cueEnd : nameEnd;
    if (foreignKind) {
      from = accept(text, readProseSecret(text, cueEnd, foreignKind), spans) ?? from;
    } else if (nameEnd - cueEnd < MAX_NAME_PART) {
      const nameStart = startOfName(text, cue.index);
      if (text[nameStart] !== '-' && endOfMatch(VALUE_AHEAD, text, nameEnd) < 0) continue;
      const kind = kindOfName(text.slice(nameStart, nameEnd));
      if (kind) from = findValue(text, [nameStart, nameEnd], kind, spans);
    }
  }
}

function startOfName(text: string, cue: number): number {
  let start = cue;
  while (start > 0 && cue - start < MAX_NAME_PART && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  // The `n` of an escaped line end is no part of the name.
  return start < cue && text[start - 1] === '\\' ? start + 1 : start;
}

/** Returns where the search goes on. */
function findValue(text: string, [nameStart, nameEnd]: Span, kind: NameKind, spans: Span[]): number {
  const name = text.slice(nameStart, nameEnd);
  const spaced = text[nameEnd] === ' ' && (name.startsWith('-') || name.includes('_'));
  const separator = matchFrom(SEPARATOR, text, nameEnd)?.[0] ?? (spaced ? ' ' : '');
  const valueStart = nameEnd + separator.length;
  if (kind === 'authorization') return separator ? findAuthorization(text, valueStart, spans) : nameEnd;
  if (kind === 'cookie') return separator ? findCookies(text, valueStart, spans) : nameEnd;
  const value = separator ? readValue(text, valueStart) : null;
  // In `['password', 'email']` the neighbour is another name, so only its looks can count against it.
  const judgedAs = separator.includes(',') && !name.startsWith('-') && kind !== 'key' ? 'token' : kind;
  const assigned = value && assignsSecret(text, { name, nameStart, kind: judgedAs, separator, value });
  const inProse = (): Value | null => (value && separator !== ' ' ? null : readProseSecret(text, nameEnd, kind));
  return accept(text, assigned ? value : inProse(), spans) ?? nameEnd;
}

function accept(text: string, value: Value | null, spans: Span[]): number | undefined {
  if (!value) return undefined;
  const span = wholeSpan(text, value);
  spans.push(span);
  return span[1];
}
