import * as z from 'zod';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import type { Writer } from '../../domain/journal.ts';
import { entryTexts, parseInput, storedText } from '../input.ts';
import type { Project } from '../project/project.ts';
import { requireSession } from '../sessions/read.ts';
import { appendEntries, drafts, THE_USER } from '../tasks/journal.ts';
import { requireTask } from '../tasks/read.ts';
import { type CaptureOptions, captureWorktree, recordCheckpoint } from './capture.ts';
import { tidyLater } from './tidy.ts';

export const createCheckpointInput = z
  .object({
    taskId: z.int(),
    /** The session that it belongs to, when that is not the writer's. */
    sessionId: z.int(),
    decisions: entryTexts,
    testReport: storedText(),
    note: storedText(),
  })
  .partial();

/** Decisions, the test report and the note go into the journal, so that later checkpoints cannot hide them. */
export async function createCheckpoint(
  project: Project,
  input: z.input<typeof createCheckpointInput>,
  writer: Writer = THE_USER,
  options: CaptureOptions = {},
): Promise<Checkpoint> {
  const { decisions, testReport, note, ...ids } = parseInput(createCheckpointInput, input);
  const session = ids.sessionId === undefined ? undefined : requireSession(project, ids.sessionId);
  const { id: taskId } = requireTask(project, session?.taskId ?? ids.taskId);
  const capture = await captureWorktree(project, options);
  const checkpoint = project.write((db) => {
    const entries = [
      ...drafts('decision', decisions),
      ...drafts('test', testReport ? [testReport] : []),
      ...drafts('note', note ? [note] : []),
    ];
    appendEntries(db, taskId, entries, writer);
    const sessionId = session?.id ?? writer.sessionId;
    return recordCheckpoint(db, capture, { taskId, sessionId, kind: 'manual', note: note || null });
  });
  tidyLater(project);
  return checkpoint;
}
