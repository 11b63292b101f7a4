import { recordConversation, selectConversations, settleConversation } from '../../db/conversations.ts';
import { saveSession } from '../../db/sessions.ts';
import { asBatonError } from '../../domain/errors.ts';
import type { FileChange } from '../../domain/repo.ts';
import type { Exit, Session } from '../../domain/session.ts';
import { now } from '../../system/clock.ts';
import { captureWorktree, recordCheckpoint } from '../checkpoints/capture.ts';
import { changesBetween } from '../checkpoints/compare.ts';
import { listNativeConversations } from '../conversations/native.ts';
import type { Project } from '../project/project.ts';
import { requireSession, type SessionDetail, showSession } from './read.ts';
import type { Target } from './target.ts';

export interface SessionOutcome {
  session: SessionDetail;
  /** The files that differ from when it started; null when a checkpoint is missing, so that nobody knows. */
  changes: FileChange[] | null;
  /** What the user should hear of, such as a checkpoint that could not be taken. */
  notices: string[];
}

export function endSession(
  project: Project,
  { provider, installation }: Target,
  id: number,
  end: Partial<Session>,
): void {
  // Only now can a conversation that never had a turn be told from one that is deleted later.
  const logs = selectConversations(project.db, id).map((conversation) => ({
    nativeId: conversation.nativeId,
    logPath: provider.findLog(conversation, installation.env) ?? null,
  }));
  project.write((db) => {
    saveSession(db, { ...requireSession(project, id), endedAt: now(), ...end });
    for (const { nativeId, logPath } of logs) settleConversation(db, id, nativeId, logPath);
  });
}

/** With hooks switched off nobody reports the id. baton's own prompt, at the start of one new log, still identifies it. */
async function findUnreported(project: Project, { provider, settings }: Target, id: number): Promise<void> {
  if (selectConversations(project.db, id).length > 0) return;
  const { startedAt } = requireSession(project, id);
  const recent = await listNativeConversations(project, { provider: provider.name, updatedAfter: startedAt }, settings);
  const [ours, another] = recent.filter((found) => found.startedAt >= startedAt && found.firstRequest === '');
  if (ours && !another) project.write((db) => recordConversation(db, id, ours));
}

/** Records the exit and takes its checkpoint. Failing to take it does not fail the session. */
export async function finishSession(
  project: Project,
  target: Target,
  id: number,
  exit: Exit,
  notices: string[],
): Promise<SessionOutcome> {
  endSession(project, target, id, { status: 'ended', ...exit });
  try {
    await findUnreported(project, target, id);
    const capture = await captureWorktree(project);
    project.write((db) =>
      recordCheckpoint(db, capture, { taskId: requireSession(project, id).taskId, sessionId: id, kind: 'exit' }),
    );
    const session = showSession(project, id);
    const { firstCheckpoint: first, lastCheckpoint: last } = session;
    return { session, changes: first?.kind === 'start' ? await changesBetween(project, first, last) : null, notices };
  } catch (error) {
    const notice = `No checkpoint was taken after the session: ${asBatonError(error).message}`;
    return { session: showSession(project, id), changes: null, notices: [...notices, notice] };
  }
}
