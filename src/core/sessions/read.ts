import { selectCheckpoints } from '../../db/checkpoints.ts';
import { selectConversations } from '../../db/conversations.ts';
import { selectJournal } from '../../db/entries.ts';
import { selectHandoffTo } from '../../db/handoffs.ts';
import { selectSession, selectSessions } from '../../db/sessions.ts';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import type { Handoff } from '../../domain/handoff.ts';
import type { Entry } from '../../domain/journal.ts';
import type { Conversation, Session } from '../../domain/session.ts';
import { found, type ListOptions, rowLimit } from '../listing.ts';
import type { Project } from '../project/project.ts';
import { withLiveStatus } from './holder.ts';

export interface SessionDetail extends Session {
  /** Oldest first. The last is the one that a resume continues. */
  conversations: Conversation[];
  handoff: Handoff | null;
  /** What it wrote in the journal. */
  entries: Entry[];
  /** Its first and last checkpoints: the difference is what it changed. */
  firstCheckpoint: Checkpoint | null;
  lastCheckpoint: Checkpoint | null;
}

export function requireSession(project: Project, id: number): Session {
  return found(selectSession(project.db, id), 'session', id);
}

export function listSessions(project: Project, options: ListOptions = {}): Session[] {
  return selectSessions(project.db, options.taskId, rowLimit(options)).map((session) =>
    withLiveStatus(project, session),
  );
}

export function showSession(project: Project, id: number): SessionDetail {
  const { db } = project;
  const session = withLiveStatus(project, requireSession(project, id));
  return {
    ...session,
    conversations: selectConversations(db, id),
    handoff: selectHandoffTo(db, id) ?? null,
    entries: selectJournal(db, session.taskId).filter((entry) => entry.sessionId === id),
    firstCheckpoint: selectCheckpoints(db, { sessionId: id }, 1, 'oldest')[0] ?? null,
    lastCheckpoint: selectCheckpoints(db, { sessionId: id }, 1)[0] ?? null,
  };
}
