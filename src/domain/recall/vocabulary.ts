import { isTopical, termsOf } from './terms.ts';

/** A term, or a pair of terms. There is one object for each, so counting them needs no lookups. */
export class Term {
  /** How many passages of each author hold it. Summaries repeat what mattered, and are not counted. */
  user = 0;
  agent = 0;
  /** The last list that `distinct` met it in. */
  seenIn: readonly Term[] | undefined = undefined;
  #pairs: Map<Term, Term> | undefined = undefined;

  constructor(readonly topical: boolean) {}

  followedBy(next: Term): Term {
    this.#pairs ??= new Map();
    let pair = this.#pairs.get(next);
    if (!pair) {
      pair = new Term(false);
      this.#pairs.set(next, pair);
    }
    return pair;
  }
}

export function distinct(terms: readonly Term[]): Term[] {
  const found: Term[] = [];
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index] as Term;
    if (term.seenIn !== found) found.push(term);
    term.seenIn = found;
  }
  return found;
}

/** The terms of one brief's conversations. */
export class Vocabulary {
  readonly #terms = new Map<string, Term>();
  readonly #start = new Term(false);

  termsOf(text: string): Term[] {
    return termsOf(text).map((stem) => this.#terms.get(stem) ?? this.#add(stem));
  }

  /** Each term with the one before it, which stands for the phrasing. */
  pairsOf(terms: readonly Term[]): Term[] {
    return terms.map((term, index) => (index > 0 ? (terms[index - 1] as Term) : this.#start).followedBy(term));
  }

  #add(stem: string): Term {
    const term = new Term(isTopical(stem));
    this.#terms.set(stem, term);
    return term;
  }
}
