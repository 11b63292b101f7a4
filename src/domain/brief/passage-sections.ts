import type { Ranked } from '../recall/rank.ts';
import type { Recall } from '../recall/recall.ts';
import { clip } from '../text.ts';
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

const WORTH_QUOTING = 0.3;
const LIKELY_A_RULE = 1.6;
const LIKELY_A_CONCLUSION = 0.8;
/** Far more than any budget holds; the rest are not worth rendering. */
const MAX_OFFERED = 250;

function line(passage: Ranked, label: string): string {
  const { text, question, turn } = passage;
  const said = question ? `(asked "${clip(question, 200)}") ${text}` : text;
  const item = bullet(said, `[${label}${turn.number}] `);
  return item.excerpt ?? item.text;
}

/** A passage never appears without what was later said on its subject, so a correction cannot be lost to the budget. */
function itemsOf(offered: Ranked[], { followUps }: Recall, by: 'user' | 'anyone'): Item[] {
  const placed = new Set<Ranked>();
  const labelOf = ({ author }: Ranked): string => (by === 'user' ? 'later, ' : `later, the ${author}, `);
  const chainAfter = (passage: Ranked, depth: number): Ranked[] =>
    followUps
      .after(passage.terms, passage.turn.number, passage.author === 'user' ? 'user' : by)
      .flatMap((later) => [later, ...(depth > 1 ? chainAfter(later, depth - 1) : [])]);
  return offered.flatMap((passage) => {
    if (placed.has(passage)) return [];
    const chain = [...new Set(chainAfter(passage, 2))].sort((a, b) => a.position - b.position);
    for (const later of chain) placed.add(later);
    const lines = [
      line(passage, passage.form === 'summary' ? 'summary, ' : ''),
      ...chain.map((later) => `  ${line(later, labelOf(later))}`),
    ];
    const peers = chain.filter(({ author }) => author === passage.author);
    return { text: lines.join('\n'), worth: Math.max(passage.worth, ...peers.map(({ worth }) => worth)) };
  });
}

function offer(passages: Ranked[], worthy: (passage: Ranked) => boolean, options: PassageOptions): Ranked[] {
  if (options.everything) return passages;
  const best = passages.filter(worthy).sort((a, b) => b.worth - a.worth);
  return best.slice(0, MAX_OFFERED).sort((a, b) => a.position - b.position);
}

function unquoted(recall: Recall, author: Ranked['author'], shown: string[]): Ranked[] {
  const quoted = shown.join('\n');
  return recall.passages.filter((passage) => passage.author === author && !quoted.includes(passage.text));
}

/** What the user said, word for word. */
export function instructionSection(facts: BriefFacts, recall: Recall, options: PassageOptions): Section {
  const { objective } = facts.task;
  // An entry that was pinned and later resolved must not come back from the log.
  const pinned = facts.journal.filter(({ kind }) => kind !== 'revision').map(({ text }) => text.slice(0, 2000));
  const shown = [objective.length > LONG_OBJECTIVE ? '' : objective, ...pinned.slice(-200), ...(options.shown ?? [])];
  const passages = unquoted(recall, 'user', shown);
  const bar = ({ turn }: Ranked): number => (options.rulesOnly || isKnown(facts, turn) ? LIKELY_A_RULE : WORTH_QUOTING);
  const offered = offer(passages, (passage) => passage.worth >= bar(passage), options);
  return {
    heading: "The user's words, by turn (rules still hold; one-off requests are history; later overrides earlier)",
    noun: 'sentence of the user',
    plural: 'sentences of the user',
    share: 0.3,
    items: itemsOf(offered, recall, 'user'),
    passedOver: passages.length - offered.length,
  };
}

/** What the agents concluded: decisions, causes and dead ends. */
export function remarkSection(facts: BriefFacts, recall: Recall, options: PassageOptions): Section {
  const passages = unquoted(recall, 'agent', options.shown ?? []).filter(({ turn }) => !isKnown(facts, turn));
  const offered = offer(passages, ({ worth }) => worth >= LIKELY_A_CONCLUSION, options);
  return {
    heading: 'What agents concluded, by turn (reported history, not work to do)',
    noun: 'sentence of an agent',
    plural: 'sentences of agents',
    share: 0.14,
    items: itemsOf(offered, recall, 'anyone'),
    passedOver: passages.length - offered.length,
  };
}
