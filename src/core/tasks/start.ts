import * as z from 'zod';
import { insertTask, setActiveTask } from '../../db/tasks.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Writer } from '../../domain/journal.ts';
import { titleFrom } from '../../domain/task.ts';
import { now } from '../../system/clock.ts';
import { entryTexts, MAX_OBJECTIVE_LENGTH, parseInput, storedText, titleText } from '../input.ts';
import type { Project } from '../project/project.ts';
import { readBeginning } from './beginning.ts';
import { appendEntries, drafts, THE_USER } from './journal.ts';
import { describeTask, type TaskDetail } from './read.ts';

export const startTaskInput = z.object({
  title: titleText.optional(),
  objective: storedText(MAX_OBJECTIVE_LENGTH).optional(),
  doneWhen: storedText().optional(),
  ticket: titleText.optional(),
  requirements: entryTexts.optional(),
  constraints: entryTexts.optional(),
  activate: z.boolean().optional(),
});

export async function startTask(
  project: Project,
  input: z.input<typeof startTaskInput>,
  writer: Writer = THE_USER,
): Promise<TaskDetail> {
  const { objective = '', activate = true, ...fields } = parseInput(startTaskInput, input);
  const title = fields.title || titleFrom(objective);
  if (!title) throw new BatonError('bad_input', 'A task needs a title.', 'Try `baton task start "<title>"`.');
  const beginning = await readBeginning(project);
  return project.write((db) => {
    const createdAt = now();
    const task = insertTask(db, {
      title,
      objective,
      doneWhen: fields.doneWhen || null,
      ticket: fields.ticket || null,
      status: activate ? 'in_progress' : 'pending',
      ...beginning,
      createdAt,
      updatedAt: createdAt,
    });
    const entries = [...drafts('requirement', fields.requirements), ...drafts('constraint', fields.constraints)];
    appendEntries(db, task.id, entries, writer);
    if (activate) setActiveTask(db, project.location.worktree, task.id);
    return describeTask(project, task);
  });
}
