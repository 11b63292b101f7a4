import { BatonError } from '../errors.ts';
import { type Entry, foldJournal } from '../journal.ts';
import { type Recall, recallTurns } from '../recall/recall.ts';
import { byteLength } from '../text.ts';
import { checkSection } from './check-section.ts';
import type { BriefFacts } from './facts.ts';
import { fitSections, type Omission } from './fit.ts';
import { closing, opening } from './frame.ts';
import {
  decisionSections,
  goalSections,
  reportSection,
  ruleSections,
  stepSections,
  withdrawnSection,
} from './journal-sections.ts';
import { instructionSection, remarkSection } from './passage-sections.ts';
import type { Section } from './section.ts';
import { todoSections } from './todo-sections.ts';
import { editSection, runSection, stoppedSection } from './work-sections.ts';
import { worktreeSections } from './worktree-sections.ts';

export const BRIEF_BUDGET = 16_000;
export const REGROUND_BUDGET = 8000;
export const NO_BUDGET = Number.MAX_SAFE_INTEGER;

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

const GOAL_LENGTH = 2000;

export function recallOf({ task, logs }: Pick<BriefFacts, 'task' | 'logs'>): Recall {
  return recallTurns(logs.turns, `${task.title} ${task.doneWhen ?? ''} ${task.objective.slice(0, GOAL_LENGTH)}`);
}

/** The entries that the reader has not been told of. */
function newsFor({ journal, known }: BriefFacts): Entry[] {
  if (!known) return journal;
  return journal.filter(
    ({ id, sessionId }) => id > known.journalPosition && !known.sessionIds.includes(sessionId ?? 0),
  );
}

/** The text that a provider starts with, in at most `budget` bytes. */
export function composeBrief(facts: BriefFacts, budget: number = BRIEF_BUDGET): Brief {
  const progress = foldJournal(facts.journal);
  const news = newsFor(facts);
  const fresh = facts.known ? foldJournal(news) : progress;
  const recall = recallOf(facts);
  const stopped = stoppedSection(facts, recall);
  const said = { everything: budget === NO_BUDGET, shown: stopped.quoted };
  const sections = [
    ...goalSections(facts, progress),
    ...ruleSections(progress),
    ...(facts.known ? [withdrawnSection(news)] : []),
    instructionSection(facts, recall, said),
    stopped,
    checkSection(facts),
    runSection(facts, recall),
    reportSection(facts, fresh),
    ...decisionSections(fresh),
    remarkSection(facts, recall, said),
    ...todoSections(facts, recall),
    ...stepSections(fresh),
    ...worktreeSections(facts.worktree),
    ...(facts.worktree.kind === 'git' ? [] : [editSection(facts, recall)]),
  ];
  return compose(facts, sections, budget);
}

/** The goal, the next step and the rules, for a conversation whose context was just emptied. */
export function composeReground(facts: BriefFacts): Brief {
  const progress = foldJournal(facts.journal);
  const recall = recallOf(facts);
  const sections = [
    ...goalSections(facts, progress),
    ...ruleSections(progress),
    instructionSection(facts, recall, { rulesOnly: true }),
    ...todoSections(facts, recall),
  ];
  return compose(facts, sections, REGROUND_BUDGET);
}
