import type { TaskDetail } from '../../src/core/tasks/read.ts';
import type { updateTask } from '../../src/core/tasks/update.ts';
import type { Entry } from '../../src/domain/journal.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Choice, Field } from '../../store/dialog.ts';
import { entryStart } from '../parts/entries.ts';
import { taskName } from './task.ts';

type Update = Parameters<typeof updateTask>[1];

/** A form that appends to the journal. */
export interface EntryForm {
  title: string;
  fields: Field[];
  update(text: string, reason: string): Update;
}

const REASON = { label: 'Reason', placeholder: 'why, so that the next agent does not undo it' };

function oneField(title: string, label: string, placeholder: string, update: EntryForm['update']): EntryForm {
  return { title, fields: [{ label, placeholder, required: true }], update };
}

export const STEP = oneField('Plan a step', 'Step', 'something still to do', (text) => ({ remaining: [text] }));
export const ISSUE = oneField('Record an issue', 'Issue', 'what is wrong or in the way', (text) => ({
  issues: [text],
}));
export const DECISION: EntryForm = {
  title: 'Record a decision',
  fields: [{ label: 'Decision', placeholder: 'what was settled', required: true }, REASON],
  update: (text, reason) => ({ decisions: [text], reason }),
};
const DONE = oneField('Mark as done', 'Done', 'what was finished', (text) => ({ completed: [text] }));

const OTHERS: Record<string, EntryForm> = {
  c: oneField('Constraint', 'Rule', 'what every agent must or must not do', (text) => ({ constraints: [text] })),
  r: oneField('Requirement', 'Required', 'what the result must do', (text) => ({ requirements: [text] })),
  p: {
    title: 'Rejected path',
    fields: [{ label: 'Rejected', placeholder: 'what was tried and dropped', required: true }, REASON],
    update: (text, reason) => ({ rejected: [text], reason }),
  },
  f: oneField('File to read', 'Path', 'what the next agent should read first', (text) => ({ files: [text] })),
  n: oneField('Note', 'Note', 'anything else worth knowing', (text) => ({ notes: [text] })),
};

/** The task is the one that was chosen when the dialog opened, whatever is active by now. */
async function append({ project, notice }: Dashboard, task: TaskDetail, update: Update): Promise<void> {
  const core = await import('../../src/core/tasks/update.ts');
  core.updateTask(project, { ...update, id: task.id });
  notice.say('done', `Saved in the journal of task #${task.id}.`);
}

export function askForEntry(dashboard: Dashboard, task: TaskDetail, { title, fields, update }: EntryForm): void {
  const submit = (text = '', reason = ''): Promise<void> => append(dashboard, task, update(text, reason));
  dashboard.dialog.form({ title, intro: taskName(task), fields, submit });
}

export function askForWork(dashboard: Dashboard, task: TaskDetail): void {
  const fields = [
    { label: 'Now', placeholder: 'what is under way; empty clears it', initial: task.progress.work?.text },
  ];
  askForEntry(dashboard, task, { title: 'Current work', fields, update: (work) => ({ work }) });
}

export function askForOtherEntry(dashboard: Dashboard, task: TaskDetail): void {
  const choices = Object.entries(OTHERS).map(([shortcut, form]) => ({
    label: form.title,
    detail: form.fields[0]?.placeholder,
    shortcut,
    run: () => askForEntry(dashboard, task, form),
  }));
  dashboard.dialog.menu({ title: 'Add to the journal', intro: taskName(task), choices });
}

export function askWhatIsDone(dashboard: Dashboard, task: TaskDetail): void {
  const { work, remaining, issues } = task.progress;
  const current = remaining.find(({ text }) => text === work?.text) ?? work;
  const open = new Set([...(current ? [current] : []), ...remaining, ...issues]);
  const choices = [...open].map(
    (entry): Choice => ({
      label: entryStart(entry),
      tag: entry === current ? 'now' : entry.kind,
      run: () => append(dashboard, task, { completed: [entry.kind === 'work' ? entry.text : String(entry.id)] }),
    }),
  );
  const other = { label: 'Something else…', run: () => askForEntry(dashboard, task, DONE) };
  if (choices.length === 0) other.run();
  else dashboard.dialog.menu({ title: DONE.title, choices: [...choices, other], searchable: true });
}

export function withdrawable({ progress }: TaskDetail): Entry[] {
  const { work: _, ...lists } = progress;
  return Object.values(lists)
    .flat()
    .sort((one, other) => other.id - one.id);
}

export function askWhatToResolve(dashboard: Dashboard, task: TaskDetail): void {
  const choices = withdrawable(task).map((entry) => ({
    label: entryStart(entry),
    tag: entry.kind,
    run: () => append(dashboard, task, { resolve: [entry.id] }),
  }));
  dashboard.dialog.menu({ title: 'What no longer holds?', choices, searchable: true });
}
