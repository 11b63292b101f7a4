import type { Recall } from '../recall/recall.ts';
import { latestTodoList } from '../recall/todos.ts';
import { count } from '../text.ts';
import { type BriefFacts, isKnown } from './facts.ts';
import { passageLine } from './passage-sections.ts';
import { bullet, type Section } from './section.ts';

export function todoSections(facts: BriefFacts, recall: Recall): Section[] {
  const list = latestTodoList(recall);
  if (!list) return [];
  const { turn, done, open, spokenOf } = list;
  const age = recall.turns.length - turn.number;
  const caveat = age > 0 ? `, ${count(age, 'turn')} before the end, so check it against the user's later words` : '';
  const todo: Section = {
    heading: `Todo list (${turn.transcript.label}'s, from turn ${turn.number}${caveat})`,
    noun: 'todo item',
    share: 0.08,
    items: [
      ...done.map(({ text }) => ({ ...bullet(text, 'done: '), worth: 1 })),
      ...open.map(({ text, status }) => bullet(text, status === 'pending' ? 'to do: ' : 'in progress: ')),
    ],
  };
  const doubtful: Section = {
    heading: 'Planned earlier, and spoken of since (do each only if the user still wants it)',
    noun: 'todo item spoken of since',
    plural: 'todo items spoken of since',
    share: 0.06,
    items: spokenOf.map(({ todo: { text }, said }) => ({
      text: [bullet(text).text, ...said.map((passage) => `  ${passageLine(passage, 'later, the user, ')}`)].join('\n'),
    })),
  };
  const isNews = !isKnown(facts, turn);
  return [
    ...(isNews && open.length + spokenOf.length > 0 ? [todo] : []),
    ...(spokenOf.some(({ said }) => said.some((passage) => !isKnown(facts, passage.turn))) ? [doubtful] : []),
  ];
}
