import * as z from 'zod';
import { selectJournal } from '../../db/entries.ts';
import { saveTask } from '../../db/tasks.ts';
import { BatonError } from '../../domain/errors.ts';
import { type Entry, type EntryDraft, foldJournal, openEntries, type Writer } from '../../domain/journal.ts';
import type { Task } from '../../domain/task.ts';
import { now } from '../../system/clock.ts';
import { entryTexts, MAX_OBJECTIVE_LENGTH, parseInput, storedText, titleText } from '../input.ts';
import type { Project } from '../project/project.ts';
import { appendEntries, drafts, THE_USER } from './journal.ts';
import { requireOpenTask } from './read.ts';

export const updateTaskInput = z
  .object({
    id: z.int(),
    title: titleText.min(1, 'is empty'),
    objective: storedText(MAX_OBJECTIVE_LENGTH),
    doneWhen: storedText(),
    /** Empty text clears it. */
    work: storedText(),
    remaining: entryTexts,
    /** Each is a planned step's id or text, or else a step that was never planned. */
    completed: entryTexts,
    issues: entryTexts,
    decisions: entryTexts,
    rejected: entryTexts,
    /** Why, for the decisions, rejected paths and constraints. */
    reason: storedText(),
    constraints: entryTexts,
    requirements: entryTexts,
    notes: entryTexts,
    files: entryTexts,
    /** Ids of entries that no longer hold. */
    resolve: z.array(z.int()),
  })
  .partial();

type Update = z.output<typeof updateTaskInput>;

export interface TaskUpdate {
  id: number;
  /** What was appended to the journal. */
  entries: Entry[];
}

function noOpenEntry(id: number | string, task: Task): BatonError {
  return new BatonError('not_found', `Task ${task.id} has no open entry ${id}.`, '`baton task show` lists them.');
}

const sameText = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

function completions(task: Task, journal: Entry[], names: string[]): EntryDraft[] {
  const { remaining, issues, work } = foldJournal(journal);
  const open = new Set([...remaining, ...issues]);
  return names.flatMap((name): EntryDraft[] => {
    const id = /^[#[]?(\d+)]?$/.exec(name)?.[1];
    const match = [...open].find((entry) => String(entry.id) === id || sameText(entry.text, name));
    if (!match && id) throw noOpenEntry(id, task);
    if (match) open.delete(match);
    const text = match?.text ?? name;
    const endsWork = work !== null && sameText(work.text, text);
    return [{ kind: 'done', text, closes: match?.id ?? null }, ...(endsWork ? drafts('work', ['']) : [])];
  });
}

function resolutions(task: Task, journal: Entry[], ids: number[]): EntryDraft[] {
  const open = openEntries(journal).filter(({ kind }) => kind !== 'resolved' && kind !== 'revision');
  return [...new Set(ids)].map((id) => {
    const entry = open.find((candidate) => candidate.id === id);
    if (!entry) throw noOpenEntry(id, task);
    return { kind: 'resolved', text: entry.text, closes: id };
  });
}

function revisions(before: Task, after: Task): EntryDraft[] {
  return (['title', 'objective', 'doneWhen'] as const)
    .filter((field) => before[field] !== after[field])
    .map((field) => ({ kind: 'revision', text: before[field] ?? '', reason: field }));
}

function additions(update: Update): EntryDraft[] {
  return [
    ...drafts('work', update.work === undefined ? [] : [update.work]),
    ...drafts('requirement', update.requirements),
    ...drafts('constraint', update.constraints, update.reason),
    ...drafts('step', update.remaining),
    ...drafts('issue', update.issues),
    ...drafts('decision', update.decisions, update.reason),
    ...drafts('rejected', update.rejected, update.reason),
    ...drafts('note', update.notes),
    ...drafts('file', update.files),
  ];
}

/** Edits a task and appends to its journal, all or nothing. */
export function updateTask(
  project: Project,
  input: z.input<typeof updateTaskInput>,
  writer: Writer = THE_USER,
): TaskUpdate {
  const update = parseInput(updateTaskInput, input);
  const { id } = requireOpenTask(project, update.id);
  return project.write((db) => {
    const before = requireOpenTask(project, id);
    const { title = before.title, objective = before.objective, doneWhen = before.doneWhen } = update;
    const after: Task = { ...before, title, objective, doneWhen: doneWhen || null, updatedAt: now() };
    const { completed = [], resolve = [] } = update;
    // A plain append stays quick however long the journal is.
    const journal = completed.length + resolve.length > 0 ? selectJournal(db, id) : [];
    const entries = [
      ...revisions(before, after),
      ...completions(before, journal, completed),
      ...resolutions(before, journal, resolve),
      ...additions(update),
    ];
    saveTask(db, after);
    return { id, entries: appendEntries(db, id, entries, writer) };
  });
}
