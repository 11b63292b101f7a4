import type { NameKind } from './names.ts';
import { endOfMatch } from './spans.ts';
import { isAddress, isPlaceholder, looksLikePassword, looksRandom, type Value } from './values.ts';

export interface Assignment {
  name: string;
  nameStart: number;
  kind: NameKind;
  separator: string;
  value: Value;
}

/** Types, keywords and states, which follow `password:` in code and in reports. */
const STOCK_WORD =
  /^(?:str(?:ing)?|text|bool(?:ean)?|number|bytes|any|unknown|undefined|null|nil|none|true|false|yes|no|await|optional|required|missing|invalid|expired|empty|wrong|incorrect|unset|value|flag|option|argument|instead|prompt|(?:pass(?:word)?|secret|token|key)s?)$/i;
const EXPRESSION = /^[!&*(]*[A-Za-z_$@][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$#][\w$]*)*(?:[([<]|!?$)/;
const LINE_START = /(?<=(?:^|\n)[ \t-]{0,40})/y;
const LINE_END = /[ \t]{0,40}(?:[\r\n#]|$)/y;
const WORD_END = /\s|$/y;
const QUERY = /[?&]/;

/** Whether the value that code, a config file or a command line gives to a name is a secret. */
export function assignsSecret(text: string, { name, nameStart, kind, separator, value }: Assignment): boolean {
  const given = value.text;
  if (given.length < (kind === 'key' ? 20 : kind === 'password' ? 3 : 6) || (kind === 'token' && given.length < 8))
    return false;
  if (STOCK_WORD.test(given) || isPlaceholder(given) || isAddress(given)) return false;
  const inQuery = separator === '=' && QUERY.test(text.charAt(nameStart - 1));
  const isVariable = name === name.toUpperCase() && (separator === '=' || separator === ': ');
  const isFlag = name.startsWith('-') && separator === '=';
  const inConnectionString = separator === '=' && text[nameStart - 1] === ';';
  const literal = value.quoted || inQuery || isVariable || isFlag || inConnectionString;
  // After a shell's `NAME=`, dots and a stray bracket belong to the value.
  const inShell = isVariable && separator === '=' && endOfMatch(WORD_END, text, value.span[1]) >= 0;
  const expression = !value.quoted && !inShell && EXPRESSION.test(given);
  if (expression && /^[\w$.?:!&*>-]+[([<]/.test(given) && !(literal && looksRandom(given))) return false;
  if (expression && given.includes('.') && !given.split('.').some((part) => part.length > 11 && looksRandom(part))) {
    if (!inQuery && !isFlag && !/\d$/.test(given)) return false;
  }

  // Under a bare `key`, hex is more likely a hash than a credential.
  if (kind === 'key') return isOpaque(given) && (inQuery || !/^[\w.-]*?[a-fA-F\d-]{20,}$/.test(given));
  if (kind === 'token') return isOpaque(given) || (literal && !given.includes(' ') && isMixed(given));
  if (looksRandom(given)) return true;
  if (namesItself(name, given)) return false;
  if (literal) {
    if (given.includes(' ')) return kind === 'password' && !/^[\s,+)]|^[A-Z][a-z]+ |pass|[:.]\s*$/.test(given);
    return /[!-~]/.test(given) && given.length >= (kind === 'password' ? 3 : 8);
  }
  // `password: input2,` is code; `password: hunter2` is not.
  if (expression && /[,;)]/.test(text.charAt(value.span[1])) && /[a-z][A-Z]|Array|^[a-z]+\d$/.test(given)) return false;
  if (looksLikePassword(given)) return !/^[[{(/]/.test(given);
  if (kind !== 'password') return false;
  if (/^\d{4,}$/.test(given) || (name.startsWith('-') && /^[a-z][\w-]{4,}$/i.test(given))) return true;
  if (separator === '=' && /^[a-z]{6,}$/.test(given) && endOfMatch(WORD_END, text, value.span[1]) >= 0) return true;
  // Otherwise a plain word counts only on a line of its own, as in YAML or an INI file.
  return (
    /^[a-z][a-z-]{3,}$/.test(given) &&
    !/(?:ed|ing)$/.test(given) &&
    separator !== ' = ' &&
    endOfMatch(LINE_START, text, nameStart) >= 0 &&
    endOfMatch(LINE_END, text, value.span[1]) >= 0
  );
}

function isOpaque(value: string): boolean {
  return /^[\w.~+/=%:|-]+$/.test(value) && looksRandom(value);
}

function isMixed(value: string): boolean {
  return value.length >= 8 && /^[\w.~+/=%-]+$/.test(value) && /\d{3}/.test(value) && /[a-z]/i.test(value);
}

/** `ACCESS_TOKEN = 'access_token'` and `password: newPassword` name a secret without giving it. */
function namesItself(name: string, value: string): boolean {
  const letters = (word: string): string => word.toLowerCase().replace(/[-_.]/g, '');
  return (
    letters(name).endsWith(letters(value)) || /^[A-Z]+(?:_[A-Z]+)+$|^[a-z]+(?:Password|Secret|Token|Key)$/.test(value)
  );
}
