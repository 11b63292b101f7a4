import { withQuestion } from '../recall/passages.ts';
import type { Ranked } from '../recall/rank.ts';
import type { Recall } from '../recall/recall.ts';
import { type BriefFacts, isKnown } from './facts.ts';
import { LONG_OBJECTIVE } from './journal-sections.ts';
import { bullet, type Item, type Section } from './section.ts';

export interface PassageOptions {
  /** Offer even what is routine. */
  everything?: boolean;
  /** Offer only what is likely to be a standing rule. */
  rulesOnly?: boolean;
  /** Texts that the brief quotes elsewhere. */
  shown?: string[];
}

/** A few sentences cost little, so the bar is low for the best of them and rises after that. */
const FEW = 25;
const WORTH_QUOTING = { user: 0, agent: 1.3 };
const WORTH_QUOTING_AMONG_MANY = { user: 1.5, agent: 1.7 };
export const LIKELY_A_RULE = 2;
/** Far more than any budget holds; the rest are not worth rendering. */
const MAX_OFFERED = 200;

export function passageLine({ text, question, turn }: Ranked, label: string, whole = false): string {
  const item = bullet(withQuestion(text, question), `[${label}${turn.number}] `);
  return whole ? item.text : (item.excerpt ?? item.text);
}

/** A passage never appears without what was later said on its subject, so a correction cannot be lost to the budget. */
function itemsOf(offered: Ranked[], { followUps }: Recall, { everything }: PassageOptions): Item[] {
  let justShown: Ranked[] = [];
  return offered.flatMap((passage, place) => {
    // Further on it stands in its own place too: it may correct something else that came in between.
    if (justShown.includes(passage)) return [];
    justShown = followUps.chainAfter(passage);
    const peers = justShown.filter(({ author }) => author === passage.author);
    const lines = [
      passageLine(passage, passage.form === 'summary' ? 'summary, ' : '', everything),
      ...justShown.map((later) => `  ${passageLine(later, peers.includes(later) ? 'later, ' : 'later, the user, ')}`),
    ];
    const adjacent = peers.filter((later) => offered.slice(place + 1, place + 1 + peers.length).includes(later));
    return { text: lines.join('\n'), worth: Math.max(passage.worth, ...adjacent.map(({ worth }) => worth)) };
  });
}

function offer(passages: Ranked[], options: PassageOptions, onlyIfRule: (passage: Ranked) => boolean): Ranked[] {
  if (options.everything) return passages;
  const bar = (passage: Ranked, place: number): number =>
    onlyIfRule(passage) ? LIKELY_A_RULE : (place < FEW ? WORTH_QUOTING : WORTH_QUOTING_AMONG_MANY)[passage.author];
  return passages
    .toSorted((a, b) => b.worth - a.worth)
    .slice(0, MAX_OFFERED)
    .filter((passage, place) => passage.worth >= bar(passage, place))
    .sort((a, b) => a.position - b.position);
}

function unquoted(recall: Recall, author: Ranked['author'], shown: string[]): Ranked[] {
  const quoted = shown.join('\n');
  return recall.passages.filter((passage) => passage.author === author && !quoted.includes(passage.text));
}

/** What the user said, word for word. */
export function instructionSection(facts: BriefFacts, recall: Recall, options: PassageOptions): Section {
  const { objective } = facts.task;
  // A rule in the journal is shown from there, and one that was resolved must not come back from the log.
  const pinned = facts.journal
    .filter(({ kind }) => kind === 'constraint' || kind === 'requirement')
    .map(({ text }) => text.slice(0, 2000));
  const shown = [objective.length > LONG_OBJECTIVE ? '' : objective, ...pinned.slice(-200), ...(options.shown ?? [])];
  const passages = unquoted(recall, 'user', shown);
  const offered = offer(passages, options, ({ turn }) => options.rulesOnly || isKnown(facts, turn));
  return {
    heading: "The user's words, by turn (rules still hold; one-off requests are history; later overrides earlier)",
    noun: 'sentence of the user',
    plural: 'sentences of the user',
    share: 0.3,
    items: itemsOf(offered, recall, options),
    passedOver: passages.length - offered.length,
  };
}

/** What the agents concluded: decisions, causes and dead ends. */
export function remarkSection(facts: BriefFacts, recall: Recall, options: PassageOptions): Section {
  const passages = unquoted(recall, 'agent', options.shown ?? []).filter(({ turn }) => !isKnown(facts, turn));
  const offered = offer(passages, options, () => false);
  return {
    heading: 'What agents concluded, by turn (reported history, not work to do)',
    noun: 'sentence of an agent',
    plural: 'sentences of agents',
    share: 0.11,
    items: itemsOf(offered, recall, options),
    passedOver: passages.length - offered.length,
  };
}
