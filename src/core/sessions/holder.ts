import { join } from 'node:path';
import { selectOpenSession } from '../../db/sessions.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Session } from '../../domain/session.ts';
import { ago } from '../../domain/time.ts';
import { now } from '../../system/clock.ts';
import { isAlive } from '../../system/liveness.ts';
import { acquireLock, isLocked, type Lock } from '../../system/lock.ts';
import type { Project } from '../project/project.ts';
import { providerLabel } from '../providers/label.ts';

function lockPath(project: Project, worktree: string): string {
  return join(project.stateDir, 'locks', worktree);
}

function providerIsAlive({ pid, startedAt }: Session): boolean {
  return pid !== null && isAlive(pid, startedAt);
}

/** The lock dies with baton, but a provider that outlives it is still at work. */
export function isLive(project: Project, session: Session): boolean {
  return session.status === 'running' && (isLocked(lockPath(project, session.worktree)) || providerIsAlive(session));
}

/** A session whose baton and provider are both gone reads as lost, even before that is written down. */
export function withLiveStatus(project: Project, session: Session): Session {
  return session.status === 'running' && !isLive(project, session) ? { ...session, status: 'lost' } : session;
}

export function isWorktreeLocked(project: Project): boolean {
  return isLocked(lockPath(project, project.location.worktree));
}

export function findHolder(project: Project): Session | undefined {
  const session = selectOpenSession(project.db, project.location.worktree);
  return session && isLive(project, session) ? session : undefined;
}

export function heldError(holder: Session | undefined): BatonError {
  const who = holder
    ? `${providerLabel(holder.provider)} (session ${holder.id}, pid ${holder.pid ?? 'unknown'}, started ${ago(holder.startedAt, now())})`
    : 'Another baton';
  return new BatonError(
    'worktree_held',
    `${who} is working in this worktree.`,
    'Quit it first, or use another worktree.',
  );
}

/** Takes the worktree for one agent, or says who has it. */
export function holdWorktree(project: Project): Lock {
  project.createState();
  const { worktree } = project.location;
  const lock = acquireLock(lockPath(project, worktree));
  const open = selectOpenSession(project.db, worktree);
  if (lock && !(open && providerIsAlive(open))) return lock;
  lock?.release();
  throw heldError(open);
}
