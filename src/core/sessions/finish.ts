import { saveSession, settleSession } from '../../db/sessions.ts';
import { asBatonError } from '../../domain/errors.ts';
import type { Limit } from '../../domain/limit.ts';
import type { FileChange } from '../../domain/repo.ts';
import type { Exit, Session } from '../../domain/session.ts';
import { now } from '../../system/clock.ts';
import { captureWorktree, recordCheckpoint } from '../checkpoints/capture.ts';
import { changesBetween } from '../checkpoints/compare.ts';
import { tidyLater } from '../checkpoints/tidy.ts';
import { findSessionLimit } from '../limits/watch.ts';
import type { Project } from '../project/project.ts';
import { countSessionUsage } from '../usage/count.ts';
import { readOpened } from './launch-dir.ts';
import { findLogs, recordLogs, recordTrace, traceSession } from './logs.ts';
import { requireSession, type SessionDetail, showSession } from './read.ts';
import type { Target } from './target.ts';

export interface SessionOutcome {
  session: SessionDetail;
  /** The files that differ from when it started; null when a checkpoint is missing, so that nobody knows. */
  changes: FileChange[] | null;
  /** What the user should hear of, such as a checkpoint that could not be taken. */
  notices: string[];
  /** The limit that it ended on. */
  limit: Limit | null;
  /** Whether a relay should go on from here. Not when the user ended the session themselves. */
  passOn: boolean;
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

/** Not every provider refuses an id that it does not know. */
function describeFailedResume({ provider, resume }: Target, opened: string | undefined): string[] {
  if (!resume || opened === undefined || opened === resume.nativeId) return [];
  return [
    `${provider.label} did not resume conversation ${resume.nativeId}: it started a new one, ${opened}, whose brief held only the rules and what had changed. \`baton switch ${provider.name} --new-session\` starts one with the whole brief.`,
  ];
}

/** Records the exit and takes its checkpoint. Failing to does not fail the session: recovery makes up for it. */
export async function finishSession(
  project: Project,
  target: Target,
  id: number,
  exit: Exit,
  notices: string[],
  endedFor?: Limit,
): Promise<SessionOutcome> {
  const { settings } = target;
  const running = requireSession(project, id);
  const endedAt = now();
  const limit = endedFor ?? (await findSessionLimit(project, target, running).catch(() => undefined)) ?? null;
  const ended: Session = { ...running, status: 'ended', endedAt, ...exit, limitKind: limit?.kind ?? null };
  const ending = { limit, passOn: endedFor !== undefined };
  try {
    const logs = findLogs(project, ended, settings);
    project.write((db) => {
      saveSession(db, ended);
      recordLogs(db, id, logs);
    });
    const trace = await traceSession(project, ended, settings);
    notices.push(...describeFailedResume(target, readOpened(project) ?? trace.opened));
    const capture = await captureWorktree(project);
    project.write((db) => {
      recordTrace(db, id, trace);
      recordCheckpoint(db, capture, { taskId: ended.taskId, sessionId: id, kind: 'exit' });
      settleSession(db, id);
    });
    tidyLater(project);
    const session = showSession(project, id);
    const { firstCheckpoint: first, lastCheckpoint: last } = session;
    await countSessionUsage(project, session, settings);
    const changes = first?.kind === 'start' ? await changesBetween(project, first, last) : null;
    return { session, changes, notices, ...ending };
  } catch (error) {
    const notice = `No checkpoint was taken after the session: ${asBatonError(error).message}`;
    return {
      session: { ...showSession(project, id), ...ended },
      changes: null,
      notices: [...notices, notice],
      ...ending,
    };
  }
}
