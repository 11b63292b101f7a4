import { REVERSING } from './cues.ts';
import type { Ranked } from './rank.ts';
import { MAX_SHARERS } from './terms.ts';
import { distinct, type Term } from './vocabulary.ts';

/** Two terms that no third turn uses come to 1. */
const SAME_SUBJECT = 0.75;
const SAME_SUBJECT_IF_REVERSING = 0.3;
/** Routine requests resemble each other, and correct nothing. */
const WORTH_FOLLOWING = 1.6;
const MAX_FOLLOW_UPS = 2;

function overlapNeeded({ text, worth }: Ranked): number {
  if (/[?？]$/.test(text)) return Number.POSITIVE_INFINITY;
  if (REVERSING.test(text)) return SAME_SUBJECT_IF_REVERSING;
  return worth >= WORTH_FOLLOWING ? SAME_SUBJECT : Number.POSITIVE_INFINITY;
}

/** Finds where a subject came up again, which is where something said about it may have been taken back. */
export class FollowUps {
  readonly #byTerm = new Map<Term, Ranked[]>();

  constructor(passages: readonly Ranked[]) {
    for (const passage of passages) {
      if (passage.pasted || passage.form === 'summary') continue;
      distinct(passage.topics).forEach((term) => {
        const sharers = this.#byTerm.get(term);
        if (sharers) sharers.push(passage);
        else this.#byTerm.set(term, [passage]);
      });
    }
  }

  /** The later passages most surely on the same subject, oldest first, among those that `counts`. */
  after(terms: readonly Term[], turnNumber: number, counts: (later: Ranked) => boolean): Ranked[] {
    const overlap = new Map<Ranked, number>();
    for (const term of distinct(terms)) {
      const sharers = this.#byTerm.get(term) ?? [];
      if (sharers.length > MAX_SHARERS) continue;
      // By turns, since an agent says the user's words back.
      const turns = new Set(sharers.map(({ turn }) => turn)).size;
      const rarity = 1 / Math.max(2, turns);
      for (const later of sharers) {
        if (later.turn.number > turnNumber) overlap.set(later, (overlap.get(later) ?? 0) + rarity);
      }
    }
    return [...overlap]
      .filter(([later, shared]) => shared >= SAME_SUBJECT_IF_REVERSING && counts(later))
      .map(([later, shared]) => ({ later, margin: shared / overlapNeeded(later) }))
      .filter(({ margin }) => margin >= 1)
      .sort((a, b) => b.margin - a.margin)
      .slice(0, MAX_FOLLOW_UPS)
      .map(({ later }) => later)
      .sort((a, b) => a.position - b.position);
  }

  /** What may overrule a passage, and what may overrule that. Only the user can overrule the user. */
  chainAfter(passage: Ranked): Ranked[] {
    const next = ({ topics, turn }: Ranked): Ranked[] =>
      this.after(
        topics,
        turn.number,
        (later) => later.author === passage.author || (later.author === 'user' && REVERSING.test(later.text)),
      );
    const first = next(passage);
    return [...new Set([...first, ...first.flatMap(next)])].sort((a, b) => a.position - b.position);
  }
}
