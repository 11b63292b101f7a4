import { recordConversation } from '../../db/conversations.ts';
import { saveSession, settleSession } from '../../db/sessions.ts';
import { asBatonError } from '../../domain/errors.ts';
import type { FileChange } from '../../domain/repo.ts';
import type { Exit, Session } from '../../domain/session.ts';
import { now } from '../../system/clock.ts';
import { captureWorktree, recordCheckpoint } from '../checkpoints/capture.ts';
import { changesBetween } from '../checkpoints/compare.ts';
import { tidyLater } from '../checkpoints/tidy.ts';
import type { Project } from '../project/project.ts';
import { findLogs, findUnreported, recordLogs } from './logs.ts';
import { requireSession, type SessionDetail, showSession } from './read.ts';
import type { Target } from './target.ts';

export interface SessionOutcome {
  session: SessionDetail;
  /** The files that differ from when it started; null when a checkpoint is missing, so that nobody knows. */
  changes: FileChange[] | null;
  /** What the user should hear of, such as a checkpoint that could not be taken. */
  notices: string[];
}

/** Nothing ran, so no checkpoint is owed. */
export function failSession(project: Project, { settings }: Target, session: Session): void {
  const logs = findLogs(project, session, settings);
  project.write((db) => {
    saveSession(db, { ...session, status: 'failed', endedAt: now() });
    recordLogs(db, session.id, logs);
    settleSession(db, session.id);
  });
}

/** Records the exit and takes its checkpoint. Failing to does not fail the session: recovery makes up for it. */
export async function finishSession(
  project: Project,
  { settings }: Target,
  id: number,
  exit: Exit,
  notices: string[],
): Promise<SessionOutcome> {
  const ended: Session = { ...requireSession(project, id), status: 'ended', endedAt: now(), ...exit };
  try {
    const logs = findLogs(project, ended, settings);
    project.write((db) => {
      saveSession(db, ended);
      recordLogs(db, id, logs);
    });
    const unreported = await findUnreported(project, ended, settings);
    const capture = await captureWorktree(project);
    project.write((db) => {
      if (unreported) recordConversation(db, id, unreported);
      recordCheckpoint(db, capture, { taskId: ended.taskId, sessionId: id, kind: 'exit' });
      settleSession(db, id);
    });
    tidyLater(project);
    const session = showSession(project, id);
    const { firstCheckpoint: first, lastCheckpoint: last } = session;
    return { session, changes: first?.kind === 'start' ? await changesBetween(project, first, last) : null, notices };
  } catch (error) {
    const notice = `No checkpoint was taken after the session: ${asBatonError(error).message}`;
    return { session: { ...showSession(project, id), ...ended }, changes: null, notices: [...notices, notice] };
  }
}
