import { isPasted, sentencesOf } from './sentences.ts';
import { termsOf, weightOf } from './terms.ts';
import type { Turn } from './turns.ts';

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
  terms: string[];
  pasted: boolean;
  /** A command had just failed. */
  afterFailure: boolean;
  /** The agent's question, when this is the user's short reply to it. */
  question?: string;
}

const REPLY_WEIGHT = 70;

function closingQuestion(turn: Turn | undefined): string | undefined {
  const last = turn?.events.findLast((event) => event.type === 'agent');
  return last && /[?？]\s*$/.test(last.text.slice(-5)) ? sentencesOf(last.text).at(-1)?.trim() : undefined;
}

/** Every distinct sentence of the user and the agents, in the order they were last said. */
export function passagesOf(turns: readonly Turn[]): Passage[] {
  const distinct = new Map<string, Passage>();
  // Long conversations repeat whole messages, which need splitting only once.
  const split = new Map<string, string[]>();
  const summary = turns.flatMap((turn) => turn.events).findLast((event) => event.type === 'compaction');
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
      const terms = termsOf(question ? `${question} ${text}` : text);
      const pasted = isPasted(sentence);
      distinct.set(key, { author, form, text, turn, position, times: 1, terms, pasted, afterFailure, question });
    }
  };

  for (const [index, turn] of turns.entries()) {
    const { request, events } = turn;
    if (request) {
      add(
        turn,
        'request',
        request,
        false,
        weightOf(request) < REPLY_WEIGHT ? closingQuestion(turns[index - 1]) : undefined,
      );
    }
    const lastAction = events.findLastIndex(({ type }) => type === 'edit' || type === 'run' || type === 'unfinished');
    let failed = false;
    for (const [place, event] of events.entries()) {
      if (event.type === 'run') failed ||= Boolean(event.exitCode);
      else if (event.type === 'agent') add(turn, place > lastAction ? 'answer' : 'narration', event.text, failed);
      else if (event === summary && event.summary) add(turn, 'summary', event.summary);
    }
  }
  return [...distinct.values()].sort((a, b) => a.position - b.position);
}
