import { selectConversations, selectOwners } from '../../db/conversations.ts';
import { selectTask } from '../../db/tasks.ts';
import type { NativeConversation } from '../../domain/log/events.ts';
import { type Session, shortId } from '../../domain/session.ts';
import { titleFrom } from '../../domain/task.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { listSessions } from '../sessions/read.ts';
import { listNativeConversations, requireNativeConversation } from './native.ts';

/** A conversation that baton did not start, as a row beside the sessions. */
export interface NativeRow extends Omit<NativeConversation, 'firstRequest'> {
  id: string;
  taskId: number | null;
  status: 'native';
  title: string;
}

export type SessionRow = (Session & { nativeId: string | null; title: string }) | NativeRow;

function nativeRow({ firstRequest, ...conversation }: NativeConversation): NativeRow {
  return {
    id: shortId(conversation.nativeId),
    taskId: null,
    status: 'native',
    title: titleFrom(firstRequest),
    ...conversation,
  };
}

export function lastSeen(row: SessionRow): string {
  return row.status === 'native' ? row.updatedAt : (row.endedAt ?? row.startedAt);
}

/** The project's sessions and this worktree's conversations outside any task, newest first. */
export async function listSessionRows(project: Project, limit: number | undefined): Promise<SessionRow[]> {
  const natives = await listNativeConversations(project, { limit });
  const sessions = listSessions(project, { limit }).map((session) => ({
    ...session,
    nativeId: selectConversations(project.db, session.id).at(-1)?.nativeId ?? null,
    title: selectTask(project.db, session.taskId)?.title ?? '',
  }));
  const rows: SessionRow[] = [...sessions, ...natives.map(nativeRow)];
  return rows.sort((a, b) => Number(lastSeen(a) < lastSeen(b)) - Number(lastSeen(a) > lastSeen(b))).slice(0, limit);
}

export async function showConversation(
  project: Project,
  nativeId: string,
): Promise<NativeRow & { firstRequest: string }> {
  const conversation = await requireNativeConversation(project, await loadSettings(project.location.root), nativeId);
  const taskId = selectOwners(project.db, conversation.nativeId)[0]?.taskId ?? null;
  return { ...nativeRow(conversation), taskId, firstRequest: conversation.firstRequest };
}
