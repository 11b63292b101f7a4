import type { NameKind } from './names.ts';
import { matchFrom } from './spans.ts';
import { isAddress, isPlaceholder, looksLikePassword, looksRandom, readValue, type Value } from './values.ts';

/** What joins "password" to its value in a sentence: "for staging is", "lautet", "は", or only a space. */
const LINK =
  /(?:(?: (?:for|of|on|to|für|zum|zur|von)(?: [^\s:]{1,40}){1,4}?)?(?: (?:is|was|ist|lautet|war|est|es)(?: now| jetzt| set to)?:? |: )| (?:to|auf) | ?(?:[はがを：是为為는은]：?|:)[ 、]?)|( )/y;

/** The credential that a sentence gives after the name that ends at `index`. */
export function readProseSecret(text: string, index: number, kind: NameKind): Value | null {
  const link = matchFrom(LINK, text, index);
  const value = readValue(text, index + (link?.[0].length ?? 0));
  if (
    !value ||
    value.text.length < (kind === 'password' ? 6 : kind === 'key' ? 16 : 8) ||
    isPlaceholder(value.text) ||
    isAddress(value.text)
  )
    return null;
  const given = value.text;
  if (kind !== 'password' && !looksRandom(given)) return null;
  if (/\s|^[-([{#]|^[\w.]+[([=].*[^=]$|^[\w.]+\($/.test(given)) return null;
  const stated = link !== null && link[1] === undefined;
  if (kind === 'password') {
    // "The password is "swordfish"" gives it; "the password is wrong" does not.
    const quotedWord = value.quoted && text[value.span[1]] !== '`' && !/ed$|^(?:missing|invalid|password)$/.test(given);
    return (link && looksLikePassword(given)) || (stated && (quotedWord || /^\d+$/.test(given))) ? value : null;
  }
  if (!/^[\w.~+/=!@#$%-]+$/.test(given)) return null;
  // Hex near these words may be a commit or an id, so it takes a plain statement and a credential's length.
  if (/^[a-f\d-]+$/.test(given)) return stated && kind !== 'key' && given.length >= 20 ? value : null;
  return given.length >= (stated && kind !== 'key' ? 8 : 16) ? value : null;
}
