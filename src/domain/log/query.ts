import { sliceWhole } from '../text.ts';
import type { LogLine } from './lines.ts';

const EXCERPT_LENGTH = 600;
const LEAD_LENGTH = 250;
const MAX_WORDS = 16;
const MAX_PLACES = 50;

const ROLE_WORTH: Record<LogLine['role'], number> = {
  user: 3,
  agent: 2,
  plan: 2,
  summary: 1,
  notice: 1,
  run: 1,
  edit: 0,
};

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Words to find in any order and letter case. They match inside words too, which scripts without spaces need. */
export class Query {
  readonly #words: RegExp[];
  readonly #phrase: RegExp;

  constructor(text: string) {
    const words = text.normalize().trim().split(/\s+/).slice(0, MAX_WORDS).map(literal);
    this.#words = words.map((word) => new RegExp(word, 'i'));
    this.#phrase = new RegExp(words.join('\\s+'), 'i');
  }

  /** The part of the words that the text holds. */
  coverage(text: string): number {
    return this.#words.filter((word) => word.test(text)).length / this.#words.length;
  }

  /** The whole of a short text; of a long one, the stretch that holds the most words. */
  excerpt(text: string): string {
    if (text.length <= EXCERPT_LENGTH) return text;
    const around = (index: number): string => {
      const start = Math.max(0, index - LEAD_LENGTH);
      const stretch = sliceWhole(text.slice(start), EXCERPT_LENGTH).replace(/^[\udc00-\udfff]/, '');
      return `${start > 0 ? '…' : ''}${stretch}${start + EXCERPT_LENGTH < text.length ? '…' : ''}`;
    };
    const phrase = text.search(this.#phrase);
    if (phrase >= 0) return around(phrase);
    const places = this.#words.flatMap((word) => {
      const everywhere = new RegExp(word, 'gi');
      const found: number[] = [];
      while (found.length < MAX_PLACES && everywhere.test(text)) found.push(everywhere.lastIndex);
      return found;
    });
    return places.map(around).sort((a, b) => this.coverage(b) - this.coverage(a))[0] ?? around(0);
  }

  /** The words as a phrase count most, then standing close together, then who said them. */
  worth(role: LogLine['role'], excerpt: string): number {
    return 8 * this.coverage(excerpt) + (this.#phrase.test(excerpt) ? 4 : 0) + ROLE_WORTH[role];
  }
}
