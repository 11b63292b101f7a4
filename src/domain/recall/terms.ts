// Explicit ranges, since compiling Unicode property classes costs milliseconds at every start.
const LETTER = 'a-z0-9_\\u00c0-\\u024f\\u0370-\\u1fff';
/** Scripts that put no space between words, and Hangul, which glues its endings on. */
const UNSPACED = '\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af';
const RUN = new RegExp(`[${LETTER}]+|[${UNSPACED}]+`, 'g');
const FIRST_UNSPACED = 0x3040;
const FIRST_KATAKANA = 0x30a0;

/** Cutting words here makes most inflected forms meet, in any language that inflects at the end. */
const STEM_LENGTH = 6;

/** A term in more passages than this is the project's vocabulary, not one subject. */
export const MAX_SHARERS = 12;

/** The units that texts are compared by, in order: word stems, and pairs of characters where there are no spaces. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const run of text.toLowerCase().match(RUN) ?? []) {
    const code = run.charCodeAt(0);
    if (code >= FIRST_UNSPACED) {
      for (let index = 0; index < Math.max(1, run.length - 1); index++) terms.push(run.slice(index, index + 2));
    } else {
      // "Fix test 41" repeats "Fix test 17".
      terms.push(code >= 0x30 && code <= 0x39 ? '0' : run.slice(0, STEM_LENGTH));
    }
  }
  return terms;
}

/** A long conversation shows by itself which words are grammar. A short one needs to be told the commonest. */
const GRAMMAR = new Set(
  `the and for that this with from not but you are was were will would should could have has had its there then than
   them they what when which where who why how into onto about after before also just only too all any some one two can
   did does don now out off our your let look make made need want like use used add same other more been being very here
   der die das und den dem des ein eine einen einem einer ist sind war nicht mit von für auf aus bei nach auch noch nur
   wir ich sie wird werden bitte jetzt mal dass aber oder wenn wie was hat haben los las del que por para con una como
   pero más les est pas dans pour que qui это что как для или`.split(/\s+/),
);

/** Whether a term can name a subject. Short words and hiragana are mostly grammar. */
export function isTopical(term: string): boolean {
  const code = term.charCodeAt(0);
  if (code < FIRST_UNSPACED) return term.length >= 3 && !GRAMMAR.has(term);
  return code >= FIRST_KATAKANA && term.charCodeAt(1) >= FIRST_KATAKANA;
}

/** A length that means about the same in every script: an ideograph says as much as two or three letters. */
export function weightOf(text: string): number {
  return Buffer.byteLength(text) * 0.75 + text.length * 0.25;
}
