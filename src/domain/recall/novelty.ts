import type { Passage } from './passages.ts';
import { isTopical } from './terms.ts';

function pairsOf(terms: readonly string[]): string[] {
  return terms.map((term, index) => `${terms[index - 1] ?? ''} ${term}`);
}

/** How many of the lists hold each item. */
export function tally(lists: Iterable<readonly string[]>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const list of lists) for (const item of new Set(list)) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

function meanRarity(items: readonly string[], counts: Map<string, number>): number {
  let sum = 0;
  for (const item of items) sum += 1 / Math.sqrt(counts.get(item) ?? 1);
  return items.length > 0 ? sum / items.length : 0;
}

/**
 * From 0 to 1 for each passage: how little its author's other passages share its words and its phrasing.
 * The conversation is its own dictionary, so this needs no knowledge of the language.
 */
export function measureNovelty(passages: readonly Passage[]): Map<Passage, number> {
  const novelty = new Map<Passage, number>();
  for (const author of ['user', 'agent']) {
    const own = passages.filter((passage) => passage.author === author);
    // A summary repeats what mattered, which must not count against it.
    const said = own.filter(({ form }) => form !== 'summary');
    const pairs = new Map(own.map((passage) => [passage, pairsOf(passage.terms)]));
    const termCounts = tally(said.map(({ terms }) => terms));
    const pairCounts = tally(said.map((passage) => pairs.get(passage) ?? []));
    for (const passage of own) {
      const words = meanRarity(passage.terms.filter(isTopical), termCounts);
      novelty.set(passage, (words + meanRarity(pairs.get(passage) ?? [], pairCounts)) / 2);
    }
  }
  return novelty;
}
