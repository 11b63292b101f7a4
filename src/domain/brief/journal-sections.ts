import { type Entry, nextStep, type Progress, USER } from '../journal.ts';
import { ago } from '../time.ts';
import type { BriefFacts } from './facts.ts';
import { block, bullet, ESSENTIAL, type Item, newestFirst, type Section } from './section.ts';

const OBJECTIVE_EXCERPT_LENGTH = 1200;
/** Past this, the whole of an objective must not push out the user's later instructions. */
export const LONG_OBJECTIVE = 4000;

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
  const objective = task.objective || task.title;
  return [
    {
      heading: 'Objective',
      noun: 'objective',
      share: 0.3,
      items: [
        { ...block(objective, OBJECTIVE_EXCERPT_LENGTH), worth: objective.length > LONG_OBJECTIVE ? 2 : ESSENTIAL },
      ],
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
  // When not all fit, the later stay: they may correct the earlier.
  const rules = (entries: Entry[]): Item[] => newestFirst(entryItems(entries), ESSENTIAL);
  return [
    { heading: 'Constraints', noun: 'constraint', share: 0.2, items: rules(progress.constraints) },
    { heading: 'Requirements', noun: 'requirement', share: 0.2, items: rules(progress.requirements) },
  ];
}

function recent(entries: Entry[], before?: (entry: Entry) => string): Item[] {
  return newestFirst(entryItems(entries, before));
}

/** What was withdrawn after a returning provider had been told of it. */
export function withdrawnSection(news: Entry[]): Section {
  const items = recent(news.filter(({ kind }) => kind === 'resolved'));
  return { heading: 'No longer holds', noun: 'withdrawn entry', plural: 'withdrawn entries', share: 0.05, items };
}

export function reportSection({ now }: BriefFacts, progress: Progress): Section {
  const reported = (entry: Entry): string => `Reported ${ago(entry.createdAt, now)}, not verified: `;
  return { heading: 'Test reports', noun: 'test report', share: 0.04, items: recent(progress.tests, reported) };
}

export function decisionSections(progress: Progress): Section[] {
  return [
    { heading: 'Decisions', noun: 'decision', share: 0.12, items: recent(progress.decisions) },
    { heading: 'Rejected paths', noun: 'rejected path', share: 0.06, items: recent(progress.rejected) },
  ];
}

export function stepSections(progress: Progress): Section[] {
  return [
    { heading: 'Steps remaining', noun: 'step', share: 0.08, items: entryItems(progress.remaining, numbered) },
    { heading: 'Open issues', noun: 'issue', share: 0.05, items: recent(progress.issues, numbered) },
    { heading: 'Steps done', noun: 'done step', share: 0.04, items: recent(progress.done) },
    { heading: 'Notes', noun: 'note', share: 0.03, items: recent(progress.notes) },
    {
      heading: 'Files to read first',
      noun: 'file to read',
      plural: 'files to read',
      share: 0.02,
      items: recent(progress.files),
    },
  ];
}
