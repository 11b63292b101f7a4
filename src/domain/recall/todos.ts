import type { Todo } from '../log/events.ts';
import { REVERSING } from './cues.ts';
import type { Ranked } from './rank.ts';
import type { Recall } from './recall.ts';
import { eventsOf, type Turn } from './turns.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface TodoList {
  turn: Turn;
  done: Todo[];
  /** Unfinished, and not spoken of since. */
  open: Todo[];
  /** Unfinished, with what the user has said of each since, which may have called it off. */
  spokenOf: { todo: Todo; said: Ranked[] }[];
}

const MAX_MENTIONS = 2;
const THE_WHOLE_LIST = /\b(?:plan|list|todos?|liste|lista)\b|計画|リスト|计划|план/i;

function mentionsOf({ text }: Todo, later: Ranked[], vocabulary: Vocabulary): Ranked[] {
  const subject = [...new Set(vocabulary.termsOf(text))].filter(({ topical }) => topical);
  const needed = (passage: Ranked): number =>
    REVERSING.test(passage.text) ? 1 : Math.max(1, Math.min(2, subject.length / 2));
  return later
    .map((passage) => ({ passage, shared: subject.filter((term) => passage.topics.includes(term)).length }))
    .filter(({ passage, shared }) => shared > 0 && shared >= needed(passage))
    .sort((a, b) => b.shared - a.shared)
    .slice(0, MAX_MENTIONS)
    .map(({ passage }) => passage)
    .sort((a, b) => a.position - b.position);
}

/** The latest list alone. Agents forget to strike out what the user cancels, and only a reader can tell what was meant. */
export function latestTodoList({ turns, passages, vocabulary }: Recall): TodoList | undefined {
  const turn = turns.findLast((candidate) => eventsOf(candidate, 'plan').length > 0);
  const todos = turn && eventsOf(turn, 'plan').at(-1)?.todos;
  if (!turn || !todos) return undefined;
  const later = passages.filter(
    (passage) => passage.author === 'user' && !passage.pasted && passage.turn.number > turn.number,
  );
  // "Scrap that plan" names no item.
  const onAll = later.filter(
    ({ text, turn: { number } }) => number <= turn.number + 2 && REVERSING.test(text) && THE_WHOLE_LIST.test(text),
  );
  const unfinished = todos
    .filter(({ status }) => status !== 'completed')
    .map((todo) => ({ todo, said: [...new Set([...onAll.slice(-1), ...mentionsOf(todo, later, vocabulary)])] }));
  return {
    turn,
    done: todos.filter(({ status }) => status === 'completed'),
    open: unfinished.flatMap(({ todo, said }) => (said.length > 0 ? [] : todo)),
    spokenOf: unfinished.filter(({ said }) => said.length > 0),
  };
}
