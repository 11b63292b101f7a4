import { REVERSING } from './cues.ts';
import type { Ranked } from './rank.ts';
import { isTopical } from './terms.ts';

/** A term in more passages than this is the project's vocabulary, not one subject. */
const MAX_SHARERS = 12;
const SAME_SUBJECT = 0.75;
const SAME_SUBJECT_IF_REVERSING = 0.3;
const MAX_FOLLOW_UPS = 2;

/** Finds where a subject came up again, which is where something said about it may have been taken back. */
export class FollowUps {
  readonly #byTerm = new Map<string, Ranked[]>();

  constructor(passages: readonly Ranked[]) {
    for (const passage of passages) {
      if (passage.pasted || passage.form === 'summary') continue;
      for (const term of new Set(passage.terms)) {
        if (!isTopical(term)) continue;
        const sharers = this.#byTerm.get(term);
        if (sharers) sharers.push(passage);
        else this.#byTerm.set(term, [passage]);
      }
    }
  }

  /** The later passages most surely on the same subject, oldest first. Only the user can overrule the user. */
  after(terms: readonly string[], turnNumber: number, by: 'user' | 'anyone'): Ranked[] {
    const overlap = new Map<Ranked, number>();
    for (const term of new Set(terms)) {
      const sharers = this.#byTerm.get(term) ?? [];
      if (sharers.length > MAX_SHARERS) continue;
      // Rare by turns, since an agent says the user's words back. Short words are rare by accident in short logs.
      const rarity =
        Math.min(1, term.length > 3 || term > '~' ? 1 : 0.5) /
        Math.max(2, new Set(sharers.map(({ turn }) => turn)).size);
      for (const later of sharers) {
        if (later.turn.number <= turnNumber || (by === 'user' && later.author !== 'user')) continue;
        overlap.set(later, (overlap.get(later) ?? 0) + rarity);
      }
    }
    return [...overlap]
      .map(([later, shared]) => ({
        later,
        margin: shared / (REVERSING.test(later.text) ? SAME_SUBJECT_IF_REVERSING : SAME_SUBJECT),
      }))
      .filter(({ margin }) => margin >= 1)
      .sort((a, b) => b.margin - a.margin)
      .slice(0, MAX_FOLLOW_UPS)
      .map(({ later }) => later)
      .sort((a, b) => a.position - b.position);
  }
}
