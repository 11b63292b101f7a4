import { type Entry, nextStep, type Progress, USER } from '../journal.ts';
import { ago } from '../time.ts';
import type { BriefFacts } from './facts.ts';
import { block, bullet, type Item, newestFirst, type Section } from './section.ts';

const OBJECTIVE_EXCERPT_LENGTH = 1200;

function entryItem(entry: Entry, before = ''): Item {
  const text = entry.reason ? `${entry.text} (why: ${entry.reason})` : entry.text;
  return bullet(text, before, entry.author === USER ? '' : ` (recorded by ${entry.author})`);
}

function entryItems(entries: Entry[], before: (entry: Entry) => string = () => ''): Item[] {
  const distinct = new Map(entries.map((entry) => [`${entry.text}\n${entry.reason}`, entry]));
  return [...distinct.values()].map((entry) => entryItem(entry, before(entry)));
}

const numbered = (entry: Entry): string => `[${entry.id}] `;

export function goalSections({ task, note }: BriefFacts, progress: Progress): Section[] {
  const next = nextStep(progress);
  return [
    {
      heading: 'Objective',
      noun: 'objective',
      share: 0.3,
      items: [block(task.objective || task.title, OBJECTIVE_EXCERPT_LENGTH)],
    },
    { heading: 'Done when', noun: 'done-when', share: 0.1, items: task.doneWhen ? [block(task.doneWhen, 500)] : [] },
    {
      heading: 'Next step',
      noun: 'next step',
      share: 0.2,
      items: [
        ...(note ? [bullet(note, 'The user says, on handing over: ')] : []),
        ...(next ? [entryItem(next, next.kind === 'work' ? 'In progress: ' : numbered(next))] : []),
      ],
    },
  ];
}

export function ruleSections(progress: Progress): Section[] {
  return [
    { heading: 'Constraints', noun: 'constraint', share: 0.2, items: entryItems(progress.constraints) },
    { heading: 'Requirements', noun: 'requirement', share: 0.2, items: entryItems(progress.requirements) },
  ];
}

export function progressSections({ now }: BriefFacts, progress: Progress): Section[] {
  const reported = (entry: Entry): string => `Reported ${ago(entry.createdAt, now)}, not verified: `;
  const recent = (entries: Entry[], before?: (entry: Entry) => string): Item[] =>
    newestFirst(entryItems(entries, before));
  return [
    { heading: 'Test reports', noun: 'test report', share: 0.04, items: recent(progress.tests, reported) },
    { heading: 'Decisions', noun: 'decision', share: 0.12, items: recent(progress.decisions) },
    { heading: 'Rejected paths', noun: 'rejected path', share: 0.06, items: recent(progress.rejected) },
    { heading: 'Steps remaining', noun: 'step', share: 0.08, items: entryItems(progress.remaining, numbered) },
    { heading: 'Open issues', noun: 'issue', share: 0.05, items: recent(progress.issues, numbered) },
    { heading: 'Steps done', noun: 'done step', share: 0.04, items: recent(progress.done) },
    { heading: 'Notes', noun: 'note', share: 0.03, items: recent(progress.notes) },
    { heading: 'Files to read first', noun: 'file to read', share: 0.02, items: recent(progress.files) },
  ];
}
