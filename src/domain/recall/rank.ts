import { CONCLUDING, LASTING, REVERSING } from './cues.ts';
import { countTerms, noveltyOf } from './novelty.ts';
import type { Passage } from './passages.ts';
import { MAX_SHARERS, weightOf } from './terms.ts';
import { eventsOf, type Turn } from './turns.ts';
import { distinct, type Term, type Vocabulary } from './vocabulary.ts';

export interface Ranked extends Passage {
  /** Under 1 for routine, 2 or more for what a successor will need. */
  worth: number;
}

const RECENT_TURNS = 8;
const LONG_WEIGHT = 260;
/** A term in no more passages than this carries information of its own. */
const RARE = 3;
/** Most of what an agent says ranks below this, where nothing else about it could get it quoted. */
const BEYOND_RESCUE = 1.1;
/** A request about one function or one file is seldom a rule. */
const NAMES_CODE = /[a-z][A-Z]|\w_\w|\w\/\w+\.\w/;

const when = (condition: unknown, amount: number): number => (condition ? amount : 0);

function partIn(terms: readonly Term[], others: () => ReadonlySet<Term>): number {
  // Routine passages have no subject, and their turns need not be read again.
  return terms.filter((term) => others().has(term)).length / Math.max(1, terms.length);
}

/** Fragments, pastes and questions say little; great length costs room. */
function formWorth({ text, pasted, question }: Passage): number {
  const weight = weightOf(text) + when(question, 30);
  return (
    when(pasted, -1.6) +
    when(/[?？]$/.test(text), -0.7) +
    when(/[:：]$/.test(text), -0.5) +
    0.5 * Math.min(1, Math.log2(weight / 50)) +
    when(weight > LONG_WEIGHT, -0.4 * Math.log2(weight / LONG_WEIGHT))
  );
}

/** The words of what a turn did and answered; none if it changed no file. */
function outcomeOf(turn: Turn): string {
  const paths = eventsOf(turn, 'edit').map(({ path }) => path);
  const answer = paths.length > 0 ? (eventsOf(turn, 'agent').at(-1)?.text.slice(0, 1000) ?? '') : '';
  return `${paths.join(' ')} ${answer}`;
}

/** A request that its own turn carried out is spent. What was said and not acted on is still in force. */
function requestWorth({ text, turn }: Passage, carriedOut: number): number {
  return (
    when(turn.interjected, 0.7) +
    when(turn.number <= 2, 0.6) +
    when(LASTING.test(text), 0.7) +
    when(REVERSING.test(text), 0.4) +
    when(NAMES_CODE.test(text), -0.5) -
    0.6 * carriedOut
  );
}

/** Saying the request back adds nothing to it. */
function remarkWorth({ text, form, afterFailure }: Passage, echo: number): number {
  return (
    -0.3 +
    when(form === 'summary', -0.3) +
    when(form === 'narration' && !afterFailure, -0.3) +
    when(afterFailure, 0.15) +
    when(CONCLUDING.test(text), 0.35) -
    0.8 * echo
  );
}

function remembered<Value>(compute: (turn: Turn) => Value): (turn: Turn) => Value {
  const known = new Map<Turn, Value>();
  return (turn) => known.get(turn) ?? (known.set(turn, compute(turn)).get(turn) as Value);
}

/** The user's words outrank the agent's, what is new outranks what repeats, and what bears on the goal outranks asides. */
export function rankPassages(
  passages: readonly Passage[],
  turnCount: number,
  goal: string,
  vocabulary: Vocabulary,
): Ranked[] {
  countTerms(passages);
  const goalTerms = new Set(vocabulary.termsOf(goal));
  const outcome = remembered((turn) => new Set(vocabulary.termsOf(outcomeOf(turn))));
  const requested = remembered((turn) => new Set(vocabulary.termsOf(turn.request?.slice(0, 2000) ?? '')));
  return passages.map((passage) => {
    const { author, turn, times, text } = passage;
    const subjects = distinct(passage.topics).filter((term) => term.user + term.agent <= MAX_SHARERS);
    const rare = subjects.filter((term) => term.user + term.agent <= RARE).length;
    const onGoal = subjects.filter((term) => goalTerms.has(term)).length;
    // A rule that the user keeps having to repeat is not routine.
    const repeats = times > 1 && author === 'user' && LASTING.test(text) ? 1 : times;
    const base =
      (2 * noveltyOf(passage) + Math.min(1, rare / 8)) / Math.sqrt(repeats) +
      0.35 * Math.min(2, onGoal) +
      formWorth(passage) +
      when(turnCount - turn.number < RECENT_TURNS, 0.3);
    if (author === 'user') {
      return Object.assign(passage, {
        worth:
          base +
          requestWorth(
            passage,
            partIn(subjects, () => outcome(turn)),
          ),
      });
    }
    if (base < BEYOND_RESCUE) return Object.assign(passage, { worth: base });
    return Object.assign(passage, {
      worth:
        base +
        remarkWorth(
          passage,
          partIn(subjects, () => requested(turn)),
        ),
    });
  });
}
