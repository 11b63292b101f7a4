import * as z from 'zod';
import { insertTask, setActiveTask } from '../../db/tasks.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Writer } from '../../domain/journal.ts';
import { clip } from '../../domain/text.ts';
import { now } from '../../system/clock.ts';
import { entryTexts, MAX_OBJECTIVE_LENGTH, parseInput, storedText, titleText } from '../input.ts';
import type { Project } from '../project/project.ts';
import { readBaseCommit } from './base-commit.ts';
import { appendEntries, drafts, THE_USER } from './journal.ts';
import { describeTask, type TaskDetail } from './read.ts';

const DERIVED_TITLE_LENGTH = 80;

export const startTaskInput = z.object({
  title: titleText.optional(),
  objective: storedText(MAX_OBJECTIVE_LENGTH).optional(),
  doneWhen: storedText().optional(),
  ticket: titleText.optional(),
  requirements: entryTexts.optional(),
  constraints: entryTexts.optional(),
  activate: z.boolean().optional(),
});

export function titleFrom(objective: string): string {
  const [firstLine = ''] = objective.split('\n', 1);
  return clip(firstLine.replace(/^#+\s+/, '').trim(), DERIVED_TITLE_LENGTH);
}

export async function startTask(
  project: Project,
  input: z.input<typeof startTaskInput>,
  writer: Writer = THE_USER,
): Promise<TaskDetail> {
  const { objective = '', activate = true, ...fields } = parseInput(startTaskInput, input);
  const title = fields.title || titleFrom(objective);
  if (!title) throw new BatonError('bad_input', 'A task needs a title.', 'Try `baton task start "<title>"`.');
  const baseCommit = await readBaseCommit(project);
  return project.write((db) => {
    const createdAt = now();
    const task = insertTask(db, {
      title,
      objective,
      doneWhen: fields.doneWhen || null,
      ticket: fields.ticket || null,
      status: activate ? 'in_progress' : 'pending',
      baseCommit,
      createdAt,
      updatedAt: createdAt,
    });
    const entries = [...drafts('requirement', fields.requirements), ...drafts('constraint', fields.constraints)];
    appendEntries(db, task.id, entries, writer);
    if (activate) setActiveTask(db, project.location.worktree, task.id);
    return describeTask(project, task);
  });
}
