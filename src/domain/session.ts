/** `lost`: baton died before it saw the provider exit. `failed`: the provider could not be started. */
export type SessionStatus = 'running' | 'ended' | 'lost' | 'failed';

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
}

/** A provider's own thread. A session has several when the user clears or forks it. */
export interface Conversation {
  nativeId: string;
  logPath: string | null;
}

export type Exit = Pick<Session, 'exitCode' | 'signal'>;

/** Completes the sentence "Claude Code …". */
export function describeEnd(session: Pick<Session, 'status' | 'exitCode' | 'signal'>): string {
  if (session.status === 'running') return 'is running';
  if (session.status === 'failed') return 'could not be started';
  if (session.status === 'lost') return 'stopped without baton seeing it';
  if (session.signal) return `was ended by ${session.signal}`;
  return session.exitCode ? `exited with code ${session.exitCode}` : 'exited normally';
}
