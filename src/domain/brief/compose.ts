import { BatonError } from '../errors.ts';
import { foldJournal } from '../journal.ts';
import { byteLength } from '../text.ts';
import type { BriefFacts } from './facts.ts';
import { fitSections, type Omission } from './fit.ts';
import { closing, opening } from './frame.ts';
import { goalSections, progressSections, ruleSections } from './journal-sections.ts';
import type { Section } from './section.ts';
import { worktreeSections } from './worktree-sections.ts';

export const BRIEF_BUDGET = 16_000;
export const REGROUND_BUDGET = 8000;

export interface Brief {
  text: string;
  bytes: number;
  omissions: Omission[];
}

function compose(facts: BriefFacts, sections: Section[], budget: number): Brief {
  const head = opening(facts);
  // The notice of what is left out needs room too, and its size is known only after choosing.
  let reserved = byteLength(closing(facts, []));
  for (;;) {
    const room = budget - byteLength(head) - reserved;
    if (room < 0) {
      throw new BatonError('bad_input', `No brief fits in ${budget} bytes.`, 'Give it a budget of 2000 or more.');
    }
    const { text: body, omissions } = fitSections(sections, room);
    const tail = closing(facts, omissions);
    const text = head + body + tail;
    if (byteLength(text) <= budget) return { text, bytes: byteLength(text), omissions };
    reserved = byteLength(tail);
  }
}

/** The text that a provider starts with, in at most `budget` bytes. */
export function composeBrief(facts: BriefFacts, budget: number = BRIEF_BUDGET): Brief {
  const progress = foldJournal(facts.journal);
  const sections = [
    ...goalSections(facts, progress),
    ...ruleSections(progress),
    ...progressSections(facts, progress),
    ...worktreeSections(facts.worktree),
  ];
  return compose(facts, sections, budget);
}

/** The goal, the next step and the rules, for a conversation whose context was just emptied. */
export function composeReground(facts: BriefFacts): Brief {
  const progress = foldJournal(facts.journal);
  return compose(facts, [...goalSections(facts, progress), ...ruleSections(progress)], REGROUND_BUDGET);
}
