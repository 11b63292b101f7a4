import { CONCLUDING, FORBIDDING, LASTING, REVERSING } from './cues.ts';
import { measureNovelty } from './novelty.ts';
import type { Passage } from './passages.ts';
import { isTopical, termsOf, weightOf } from './terms.ts';
import type { Turn } from './turns.ts';

export interface Ranked extends Passage {
  /** About 0 for routine, 2 or more for what a successor will need. */
  worth: number;
}

const RECENT_TURNS = 8;
const LONG_WEIGHT = 240;

/** What a turn did, as opposed to what was said in it. */
interface Deeds {
  edited: boolean;
  acted: boolean;
  /** The words of its paths and commands. */
  terms: Set<string>;
}

function deedsOf({ events }: Turn): Deeds {
  const subjects = events.flatMap((event) =>
    event.type === 'edit' ? event.path : event.type === 'run' ? event.command.slice(0, 200) : [],
  );
  return {
    edited: events.some(({ type }) => type === 'edit'),
    acted: subjects.length > 0,
    terms: new Set(termsOf(subjects.join(' '))),
  };
}

const when = (condition: unknown, amount: number): number => (condition ? amount : 0);

/** Fragments, pastes and questions say little; length costs room. */
function formWorth({ text, pasted, question }: Passage): number {
  const weight = weightOf(text) + when(question, 30);
  return (
    when(pasted, -1.6) +
    when(/[?？]$/.test(text), -0.8) +
    when(/[:：]$/.test(text), -0.5) +
    Math.min(0, (weight - 36) / 18) +
    when(weight > LONG_WEIGHT, -0.4 * Math.log2(weight / LONG_WEIGHT))
  );
}

/** A request that its own turn carried out is spent. What was said and not acted on is still in force. */
function requestWorth(passage: Passage, deeds: Deeds): number {
  const { text, turn, terms } = passage;
  const carriedOut = deeds.edited && terms.some((term) => isTopical(term) && deeds.terms.has(term));
  return (
    0.5 +
    when(turn.interjected, 0.7) +
    when(turn.number <= 2, 0.6) +
    when(!deeds.acted && turn.events.length > 0, 0.4) +
    when(carriedOut, -0.4) +
    when(LASTING.test(text), 0.6) +
    when(REVERSING.test(text), 0.5) +
    when(FORBIDDING.test(text), 0.2)
  );
}

function remarkWorth(passage: Passage, requestTerms: ReadonlySet<string>): number {
  const { text, form, terms, afterFailure } = passage;
  const topical = terms.filter(isTopical);
  // Saying the request back adds nothing to it.
  const echo = topical.filter((term) => requestTerms.has(term)).length / Math.max(1, topical.length);
  return (
    when(form === 'narration', -0.2) +
    when(form === 'summary', -0.3) +
    when(afterFailure, 0.2) +
    when(CONCLUDING.test(text), 0.5) +
    Math.min(0.3, weightOf(text) / 400) -
    1.5 * echo
  );
}

function remembered<Value>(compute: (turn: Turn) => Value): (turn: Turn) => Value {
  const known = new Map<Turn, Value>();
  return (turn) => known.get(turn) ?? (known.set(turn, compute(turn)).get(turn) as Value);
}

/** The user's words outrank the agent's, and what is new outranks what repeats. */
export function rankPassages(passages: readonly Passage[], turnCount: number): Ranked[] {
  const novelty = measureNovelty(passages);
  const deeds = remembered(deedsOf);
  const requestTerms = remembered((turn) => new Set(termsOf(turn.request?.slice(0, 2000) ?? '')));
  return passages.map((passage) => {
    const { author, turn, times, text } = passage;
    // A rule that the user keeps having to repeat is not routine.
    const insisted = author === 'user' && LASTING.test(text);
    const worth =
      (3 * (novelty.get(passage) ?? 0)) / (insisted ? 1 : Math.sqrt(times)) -
      1 +
      formWorth(passage) +
      when(turnCount - turn.number < RECENT_TURNS, 0.3) +
      (author === 'user' ? requestWorth(passage, deeds(turn)) : remarkWorth(passage, requestTerms(turn)));
    return { ...passage, worth };
  });
}
