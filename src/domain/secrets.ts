import { findCommandPasswords } from './secrets/commands.ts';
import { findNamedSecrets } from './secrets/named.ts';
import { NAME_CUE } from './secrets/names.ts';
import { findPrivateKeys } from './secrets/private-keys.ts';
import { maskSpans, type Span } from './secrets/spans.ts';
import { findUrlSecrets } from './secrets/urls.ts';
import { findVendorTokens, VENDOR_CUE } from './secrets/vendors.ts';

/** One scan clears most texts. A flag cues commands, `@` and `hook` cue URLs, and "key" covers private keys. */
const ANY_CUE = new RegExp(`${NAME_CUE.source}|${VENDOR_CUE}| -[-a-z]|@|hook`, 'i');

/** A mask can uncover a neighbour that was glued to it. The cap keeps a crafted chain from costing a pass per link. */
const MAX_PASSES = 6;

/**
 * Replaces each secret with `[secret]`. Pure, idempotent and linear in the text's length.
 * V8 compiles a pattern on first use, so each finder looks for a cheap cue before it runs its other patterns.
 */
export function maskSecrets(text: string): string {
  // For a short text, compiling the shared cue costs more than it saves.
  if (text.length >= 80 && !ANY_CUE.test(text)) return text;
  let current = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const spans: Span[] = [];
    findPrivateKeys(current, spans);
    findVendorTokens(current, spans);
    findUrlSecrets(current, spans);
    findCommandPasswords(current, spans);
    findNamedSecrets(current, spans);
    if (spans.length === 0) return current;
    const masked = maskSpans(current, spans);
    if (masked === current) return current;
    current = masked;
  }
  // Text that never settles is withheld: storing it would store part of a secret.
  return maskSpans(current, [[0, current.length]]);
}
