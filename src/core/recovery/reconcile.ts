import { saveSession, selectUnsettledSessions, settleSession } from '../../db/sessions.ts';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import { asBatonError } from '../../domain/errors.ts';
import type { Conversation, Session } from '../../domain/session.ts';
import { listWorktrees } from '../../git/worktrees.ts';
import type { Trace } from '../../providers/provider.ts';
import { defaultSettings } from '../../system/settings.ts';
import { type Capture, type CaptureOptions, captureWorktree, recordCheckpoint } from '../checkpoints/capture.ts';
import { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { findHolder, isWorktreeLocked } from '../sessions/holder.ts';
import { removeLaunchDir } from '../sessions/launch-dir.ts';
import { findLogs, recordLogs, recordTrace, traceSession } from '../sessions/logs.ts';
import { findAbandonedWorktrees } from './abandoned.ts';

export interface Abandoned {
  /** `lost` with no end time; or `ended`, where only its exit checkpoint was missed. */
  session: Session;
  /** Its worktree's folder; null when that is gone. */
  root: string | null;
}

export interface Recovered extends Abandoned {
  checkpoint: Checkpoint | null;
  /** Why there is no checkpoint. */
  problem: string | null;
}

interface Remains {
  logs: Conversation[];
  trace?: Trace;
  capture?: Capture;
  problem: string | null;
}

export function findAbandonedSessions(project: Project, worktree: string): Abandoned[] {
  return selectUnsettledSessions(project.db)
    .filter((session) => session.worktree === worktree)
    .map((session) => ({
      session: session.status === 'running' ? { ...session, status: 'lost' } : session,
      root: listWorktrees(project.location).find((location) => location.worktree === worktree)?.root ?? null,
    }));
}

async function gatherRemains(
  project: Project,
  { session, root }: Abandoned,
  options: CaptureOptions,
): Promise<Remains> {
  // A mistake in the settings is for the commands that need them to report.
  const settings = await loadSettings(root ?? project.location.root).catch(defaultSettings);
  const logs = session.status === 'lost' ? findLogs(project, session, settings) : [];
  if (root === null) return { logs, problem: 'Its worktree is gone.' };
  const there = new Project(root);
  try {
    const trace = await traceSession(there, session, settings);
    return { logs, trace, capture: await captureWorktree(there, options), problem: null };
  } catch (error) {
    return { logs, problem: asBatonError(error).message };
  } finally {
    there.close();
  }
}

/** One transaction, which does nothing if another process got there first. */
function settle(project: Project, { session, root }: Abandoned, remains: Remains): Recovered[] {
  const { logs, trace, capture, problem } = remains;
  const { id, taskId } = session;
  return project.write((db) => {
    if (!selectUnsettledSessions(db).some((unsettled) => unsettled.id === id)) return [];
    saveSession(db, session);
    recordLogs(db, id, logs);
    if (trace) recordTrace(db, id, trace);
    const checkpoint = capture ? recordCheckpoint(db, capture, { taskId, sessionId: id, kind: 'recovery' }) : null;
    settleSession(db, id);
    return [{ session, root, checkpoint, problem }];
  });
}

async function settleAll(project: Project, abandoned: Abandoned[], options: CaptureOptions): Promise<Recovered[]> {
  const recovered: Recovered[] = [];
  for (const one of abandoned) recovered.push(...settle(project, one, await gatherRemains(project, one, options)));
  return recovered;
}

/** For whoever holds this worktree's lock, and so knows that no session there is alive. */
export function reconcileHeld(project: Project, options: CaptureOptions = {}): Promise<Recovered[]> {
  return settleAll(project, findAbandonedSessions(project, project.location.worktree), options);
}

/** Closes the abandoned sessions of every worktree. It takes no worktree's lock, so it never turns a launch away. */
export async function reconcile(project: Project, options: CaptureOptions = {}): Promise<Recovered[]> {
  const recovered: Recovered[] = [];
  for (const worktree of findAbandonedWorktrees(project)) {
    // Looked at again in a transaction, since a launch opens its session and writes its folder in one.
    const abandoned = project.write(() => {
      if (isWorktreeLocked(project, worktree) || findHolder(project, worktree)) return [];
      removeLaunchDir(project, worktree);
      return findAbandonedSessions(project, worktree);
    });
    recovered.push(...(await settleAll(project, abandoned, options)));
  }
  return recovered;
}
