import type { LogEvent } from '../log/events.ts';
import { clip } from '../text.ts';
import { isPasted, sentencesOf } from './sentences.ts';
import { weightOf } from './terms.ts';
import type { Turn } from './turns.ts';
import type { Term, Vocabulary } from './vocabulary.ts';

/** A sentence that the brief could quote. */
export interface Passage {
  author: 'user' | 'agent';
  /** `answer` ends a turn, and `narration` comes between its actions. */
  form: 'request' | 'answer' | 'narration' | 'summary';
  text: string;
  /** The last turn that it was said in. */
  turn: Turn;
  /** Its place among all passages. */
  position: number;
  /** How many times it was said, word for word. */
  times: number;
  /** Its terms that can name a subject. */
  topics: Term[];
  pairs: Term[];
  pasted: boolean;
  /** A command had just failed. */
  afterFailure: boolean;
  /** The agent's question, when this is the user's short reply to it. */
  question?: string;
}

const REPLY_WEIGHT = 70;

/** The agent's question that the turn at `index` gives a short reply to. */
export function questionBefore(turns: readonly Turn[], index: number): string | undefined {
  if (weightOf(turns[index]?.request ?? '') >= REPLY_WEIGHT) return undefined;
  const last = turns[index - 1]?.events.findLast((event) => event.type === 'agent');
  return last && /[?？]\s*$/.test(last.text.slice(-5)) ? sentencesOf(last.text).at(-1)?.trim() : undefined;
}

export function withQuestion(reply: string, question: string | undefined): string {
  return question ? `(asked "${clip(question, 200)}") ${reply}` : reply;
}

/** Every distinct sentence of the user and the agents, in the order they were last said. */
export function passagesOf(turns: readonly Turn[], vocabulary: Vocabulary): Passage[] {
  const distinct = new Map<string, Passage>();
  // Long conversations repeat whole messages, which need splitting only once.
  const split = new Map<string, string[]>();
  const isCompaction = ({ type }: LogEvent): boolean => type === 'compaction';
  const summary = turns.findLast(({ events }) => events.some(isCompaction))?.events.findLast(isCompaction);
  let position = 0;

  const add = (turn: Turn, form: Passage['form'], message: string, afterFailure = false, question?: string): void => {
    const author = form === 'request' ? 'user' : 'agent';
    const sentences = split.get(message) ?? sentencesOf(message);
    split.set(message, sentences);
    for (const sentence of sentences) {
      const key = `${author}${question ?? ''}${sentence}`;
      const known = distinct.get(key);
      position++;
      if (known) {
        if (form !== 'summary') Object.assign(known, { turn, position, times: known.times + 1 });
        continue;
      }
      const text = sentence.trim();
      const terms = vocabulary.termsOf(question ? `${question} ${text}` : text);
      const topics = terms.filter(({ topical }) => topical);
      const pairs = vocabulary.pairsOf(terms);
      const pasted = isPasted(sentence);
      distinct.set(key, {
        author,
        form,
        text,
        turn,
        position,
        times: 1,
        topics,
        pairs,
        pasted,
        afterFailure,
        question,
      });
    }
  };

  for (const [index, turn] of turns.entries()) {
    const { request, events } = turn;
    if (request) {
      add(turn, 'request', request, false, questionBefore(turns, index));
    }
    const lastAction = events.findLastIndex(({ type }) => type === 'edit' || type === 'run' || type === 'unfinished');
    let failed = false;
    for (const [place, event] of events.entries()) {
      if (event.type === 'run') failed ||= Boolean(event.exitCode);
      else if (event.type === 'agent') add(turn, place > lastAction ? 'answer' : 'narration', event.text, failed);
      else if (event === summary && event.type === 'compaction' && event.summary) add(turn, 'summary', event.summary);
    }
  }
  return [...distinct.values()].sort((a, b) => a.position - b.position);
}
