import type { Random } from './filler/random.ts';
import { FACT_KINDS, type Fact, type Secret, WITHDRAWN_KINDS, type Withdrawn } from './scenario.ts';
import { makeSecret } from './secrets.ts';

const MARK = /\[\[([a-z-]+)(?: (\d+))?: (.+?)\]\]/g;
const SECRET = /\{secret:([a-z-]+)\}/g;

/** Collects what a scenario marks as `[[kind: words]]` or `{secret:kind}`. */
export class Labels {
  readonly facts: Fact[] = [];
  readonly withdrawn: Withdrawn[] = [];
  readonly secrets: Secret[] = [];
  readonly #numbered = new Map<string, Withdrawn>();
  readonly #random: Random;

  constructor(random: Random) {
    this.#random = random;
  }

  /** Returns the text as it was said: without marks, and with real-looking secrets. */
  take(marked: string): string {
    const text = marked.replace(MARK, (_, kind, number, words) => {
      this.#note(kind, number, words);
      return words;
    });
    if (text.includes('[[')) throw new Error('A mark reads [[kind: words]], on one line.');
    return text.replace(SECRET, (_, kind) => {
      const { value, written } = makeSecret(kind, this.#random);
      this.secrets.push({ kind, value, around: text.replace(/\{[a-z:-]+2?\}/g, ' ') });
      return written;
    });
  }

  #note(kind: string, number: string | undefined, text: string): void {
    const withdrawnKind = WITHDRAWN_KINDS.find((known) => known === kind);
    if (withdrawnKind) {
      const withdrawn = { kind: withdrawnKind, text };
      this.withdrawn.push(withdrawn);
      if (number) this.#numbered.set(number, withdrawn);
      return;
    }
    const factKind = FACT_KINDS.find((known) => known === kind);
    if (!factKind) throw new Error(`No kind of fact is called "${kind}".`);
    this.facts.push({ kind: factKind, text });
    if (!number) return;
    const ended = this.#numbered.get(number);
    if (!ended) throw new Error(`No earlier rule or plan has the number ${number}.`);
    ended.withdrawnBy = text;
  }
}
