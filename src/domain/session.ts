import { LIMIT_PHRASES } from './limit.ts';
import type { LimitKind } from './log/events.ts';

/**
 * `lost`: baton died before it saw the provider exit. `failed`: the provider could not be started.
 * `adopted`: it was started without baton, so only its log says what became of it.
 */
export type SessionStatus = 'running' | 'ended' | 'lost' | 'failed' | 'adopted';

export interface Session {
  id: number;
  taskId: number;
  worktree: string;
  provider: string;
  status: SessionStatus;
  pid: number | null;
  startedAt: string;
  /** Null while it runs, and when nobody saw it end. */
  endedAt: string | null;
  exitCode: number | null;
  signal: string | null;
  /** The limit that it was stuck on when it ended. */
  limitKind: LimitKind | null;
}

/** A provider's own thread. A session has several when the user clears or forks it. */
export interface Conversation {
  nativeId: string;
  logPath: string | null;
}

export type Exit = Pick<Session, 'exitCode' | 'signal'>;

/** Completes the sentence "Claude Code …". */
export function describeEnd(session: Pick<Session, 'status' | 'exitCode' | 'signal' | 'limitKind'>): string {
  if (session.status === 'running') return 'is running';
  if (session.status === 'failed') return 'could not be started';
  if (session.status === 'adopted') return 'was started without baton';
  if (session.status === 'lost') return 'stopped without baton seeing it';
  if (session.limitKind) return LIMIT_PHRASES[session.limitKind];
  if (session.signal) return `was ended by ${session.signal}`;
  return session.exitCode ? `exited with code ${session.exitCode}` : 'exited normally';
}

/** Enough of a provider's id to tell it from the rest, even where ids begin with the time. */
export function shortId(nativeId: string): string {
  return nativeId.slice(0, 13);
}
