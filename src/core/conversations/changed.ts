import { selectTaskConversations } from '../../db/conversations.ts';
import { logChangedAt } from '../../providers/log/location.ts';
import type { Project } from '../project/project.ts';
import { activeTaskId } from '../tasks/read.ts';
import { listNativeConversations } from './native.ts';

/** A file's time can lag behind the clock by a tick of the kernel's. */
const FILE_LAG_MS = 20;
/** A record can reach its log well after the time that it carries. */
const RECORD_LAG_MS = 60_000;

/** A stamp for each conversation outside any task that has lately gone on here. Older logs are not opened. */
export async function stampOutsideConversations(project: Project, since: number): Promise<string[]> {
  const updatedAfter = new Date(since - RECORD_LAG_MS).toISOString();
  const conversations = await listNativeConversations(project, { updatedAfter });
  return conversations.map(({ nativeId, updatedAt }) => `${nativeId} ${updatedAt}`);
}

/** Whether a log of the active task has been written to. */
export function taskLogChangedSince(project: Project, time: number): boolean {
  const taskId = activeTaskId(project);
  return (taskId === undefined ? [] : selectTaskConversations(project.db, taskId)).some(
    ({ logPath }) => logPath !== null && logChangedAt(logPath) > time - FILE_LAG_MS,
  );
}
