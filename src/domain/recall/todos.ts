import type { Todo } from '../log/events.ts';
import { REVERSING } from './cues.ts';
import type { FollowUps } from './follow-ups.ts';
import { termsOf } from './terms.ts';
import { eventsOf, type Turn } from './turns.ts';

export interface TodoList {
  turn: Turn;
  /** What is still to do, as far as anything shows. */
  open: Todo[];
  done: Todo[];
  /** Open on the list, but the user may have called them off. They are not shown as work. */
  doubtful: number;
}

/** The latest list alone. Agents forget to strike out what the user cancels, so later words are checked against it. */
export function latestTodoList(turns: readonly Turn[], followUps: FollowUps): TodoList | undefined {
  const turn = turns.findLast((candidate) => eventsOf(candidate, 'plan').length > 0);
  const todos = turn && eventsOf(turn, 'plan').at(-1)?.todos;
  if (!turn || !todos) return undefined;
  const unfinished = todos.filter(({ status }) => status !== 'completed');
  const mentions = new Map(
    unfinished.map((todo) => [
      todo,
      followUps.after(termsOf(todo.text), turn.number, ({ author }) => author === 'user'),
    ]),
  );
  const takesBack = (text: string | null | undefined): boolean => REVERSING.test(text?.slice(0, 300) ?? '');
  const named = unfinished.filter((todo) => mentions.get(todo)?.some(({ text }) => takesBack(text)));
  // "Scrap that plan" names no item.
  const next = turns[turn.number];
  const scrapped =
    named.length === 0 && takesBack(next?.request) && /plan|list|todo|計画|リスト|计划/i.test(next?.request ?? '');
  const open = scrapped ? [] : unfinished.filter((todo) => !named.includes(todo));
  const done = todos.filter(({ status }) => status === 'completed');
  return { turn, open, done, doubtful: unfinished.length - open.length };
}
