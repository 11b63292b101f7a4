import { statSync } from 'node:fs';
import { selectTaskConversations } from '../../db/conversations.ts';
import type { Project } from '../project/project.ts';
import { activeTaskId } from '../tasks/read.ts';
import { listNativeConversations } from './native.ts';

/** A file's time can lag behind the clock, by up to a second on some file systems. */
const LAG_MS = 1000;

/** Whether a conversation outside any task has begun or gone on here. Older logs are not opened. */
export async function outsideChangedSince(project: Project, time: number): Promise<boolean> {
  const updatedAfter = new Date(time - LAG_MS).toISOString();
  return (await listNativeConversations(project, { limit: 1, updatedAfter })).length > 0;
}

/** Whether a log of the active task has been written to. */
export function taskLogChangedSince(project: Project, time: number): boolean {
  const taskId = activeTaskId(project);
  return (taskId === undefined ? [] : selectTaskConversations(project.db, taskId)).some(
    ({ logPath }) => logPath !== null && (statSync(logPath, { throwIfNoEntry: false })?.ctimeMs ?? 0) > time - LAG_MS,
  );
}
