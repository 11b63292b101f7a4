import { LIKELY_A_RULE } from '../brief/passage-sections.ts';
import { LASTING } from '../recall/cues.ts';
import type { Ranked } from '../recall/rank.ts';
import type { Recall } from '../recall/recall.ts';
import { clip } from '../text.ts';

const MAX_OFFERED = 30;
/** With a cue such as "never", anything above routine is worth a look. */
const ABOVE_ROUTINE = 1;

function isLikelyRule({ worth, text }: Ranked): boolean {
  return worth >= (LASTING.test(text) ? ABOVE_ROUTINE : LIKELY_A_RULE);
}

/** The user's likely standing instructions that are not in `recorded`, in the order they were said. */
export function unpinnedInstructions({ passages, followUps }: Recall, recorded: string): string[] {
  const isUnpinned = ({ author, text }: Ranked): boolean => author === 'user' && !recorded.includes(text);
  const best = passages
    .filter((passage) => isLikelyRule(passage) && isUnpinned(passage))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MAX_OFFERED);
  // Pinning a rule without its correction would bring the rule back.
  const withCorrections = new Set(best.flatMap((passage) => [passage, ...followUps.chainAfter(passage)]));
  return [...withCorrections]
    .filter(isUnpinned)
    .sort((a, b) => a.position - b.position)
    .map(({ text, question }) => (question ? `(asked "${clip(question, 200)}") ${text}` : text));
}
