import type { Passage } from './passages.ts';
import { distinct, type Term } from './vocabulary.ts';

/** Call once, with all passages, before anything asks how rare a term is. */
export function countTerms(passages: readonly Passage[]): void {
  const counters = { user: (term: Term): number => term.user++, agent: (term: Term): number => term.agent++ };
  for (const { author, form, topics, pairs } of passages) {
    if (form === 'summary') continue;
    distinct(topics).forEach(counters[author]);
    distinct(pairs).forEach(counters[author]);
  }
}

function meanRarity(terms: readonly Term[], author: Passage['author']): number {
  const add = (sum: number, term: Term): number =>
    sum + 1 / Math.sqrt((author === 'user' ? term.user : term.agent) || 1);
  return terms.length > 0 ? terms.reduce(add, 0) / terms.length : 0;
}

/**
 * From 0 to 1: how little its author's other passages share a passage's words and its phrasing.
 * The conversation is its own dictionary, so this needs no knowledge of the language.
 */
export function noveltyOf({ author, topics, pairs }: Passage): number {
  return (meanRarity(topics, author) + meanRarity(pairs, author)) / 2;
}
