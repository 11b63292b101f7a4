import { join } from 'node:path';
import { selectOpenSession, selectProcessGroup } from '../../db/sessions.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Session } from '../../domain/session.ts';
import { ago } from '../../domain/time.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { now } from '../../system/clock.ts';
import { findSurvivor } from '../../system/liveness.ts';
import { acquireLock, isLocked, type Lock } from '../../system/lock.ts';
import type { Project } from '../project/project.ts';
import { providerLabel } from '../providers/label.ts';
import { isInherited } from '../recovery/inherited.ts';

function lockPath(project: Project, worktree: string): string {
  return join(project.stateDir, 'locks', worktree);
}

/** The session, with the pid of what is left of its provider. An agent in the original is not at work in a copy. */
function withSurvivor(project: Project, session: Session): Session | undefined {
  if (isInherited(project, session.id)) return undefined;
  const pid = findSurvivor({
    pid: session.pid,
    group: selectProcessGroup(project.db, session.id),
    // A custom provider may have left the settings since, and is usually named after its program.
    command: PROVIDERS.find(({ name }) => name === session.provider)?.command ?? session.provider,
    startedAt: session.startedAt,
  });
  return pid === undefined ? undefined : { ...session, pid };
}

/** The lock dies with baton, but a provider that outlives it is still at work. */
function ifLive(project: Project, session: Session | undefined): Session | undefined {
  if (session?.status !== 'running') return undefined;
  return isWorktreeLocked(project, session.worktree) ? session : withSurvivor(project, session);
}

export function isLive(project: Project, session: Session): boolean {
  return ifLive(project, session) !== undefined;
}

/** A session whose baton and provider are both gone reads as lost, even before that is written down. */
export function withLiveStatus(project: Project, session: Session): Session {
  return session.status === 'running' && !isLive(project, session) ? { ...session, status: 'lost' } : session;
}

export function isWorktreeLocked(project: Project, worktree: string = project.location.worktree): boolean {
  return isLocked(lockPath(project, worktree));
}

export function findHolder(project: Project, worktree: string = project.location.worktree): Session | undefined {
  return ifLive(project, selectOpenSession(project.db, worktree));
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
  if (!lock) throw heldError(open);
  const survivor = open && withSurvivor(project, open);
  if (!survivor) return lock;
  lock.release();
  throw heldError(survivor);
}
