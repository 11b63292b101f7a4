import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { selectConversations } from '../../db/conversations.ts';
import type { Limit } from '../../domain/limit.ts';
import type { Conversation, Session } from '../../domain/session.ts';
import { splitLogPath } from '../../providers/log/location.ts';
import { readStoredAllowance } from '../../system/allowance-file.ts';
import type { Project } from '../project/project.ts';
import { recordTrace, traceSession } from '../sessions/logs.ts';
import type { Target } from '../sessions/target.ts';
import { readLogAllowance, rememberAllowance } from './allowance.ts';

const POLL_MS = 400;
/** Reading a huge log may take a tenth of the time, and no more. */
const REST_FACTOR = 10;

/** Differs after any write, also to a log that is a database. */
export function logStamp(logPath: string): string {
  const { file } = splitLogPath(logPath);
  const stats = [file, `${file}-wal`].map((path) => statSync(path, { throwIfNoEntry: false }));
  return stats.map((one) => `${one?.size} ${one?.mtimeMs}`).join(' ');
}

/** Without hooks, some providers never report their conversation, and only its log gives it away. */
async function findConversation(
  project: Project,
  { provider, settings }: Target,
  session: Session,
): Promise<Conversation | undefined> {
  const reported = selectConversations(project.db, session.id).at(-1);
  if (reported || !provider.traceLaunch) return reported;
  const trace = await traceSession(project, session, settings);
  if (trace.conversations.length > 0) project.write((db) => recordTrace(db, session.id, trace));
  return trace.conversations.at(-1);
}

async function findLog(
  project: Project,
  target: Target,
  session: Session,
): Promise<{ nativeId: string; logPath?: string } | undefined> {
  const { provider, installation, settings } = target;
  const conversation = await findConversation(project, target, session);
  if (!conversation) return undefined;
  return {
    nativeId: conversation.nativeId,
    logPath: settings.readLogs ? provider.findLog(conversation, installation.env) : undefined,
  };
}

/** A hook stores the limits that no log shows. */
function findReported({ provider, installation }: Target, session: Session, nativeId: string): Limit | undefined {
  const { limit } = readStoredAllowance(provider.name, provider.account(installation.env));
  return limit?.nativeId === nativeId && limit.at >= session.startedAt ? limit : undefined;
}

/** The limit that this session is stuck on. One from before it was resumed does not count. Remembers what it sees. */
export async function findSessionLimit(project: Project, target: Target, session: Session): Promise<Limit | undefined> {
  const log = await findLog(project, target, session);
  if (!log) return undefined;
  if (log.logPath) {
    const allowance = await readLogAllowance(target.provider, log.nativeId, log.logPath);
    // A hook may know a reset time that the log lacks.
    const resetsAt = allowance.limit?.resetsAt ?? findReported(target, session, log.nativeId)?.resetsAt ?? null;
    if (allowance.limit) allowance.limit = { ...allowance.limit, resetsAt };
    rememberAllowance(target.provider, target.installation.env, allowance);
    // When the user has spoken since, they are trying again, or have changed the model.
    if (allowance.limit && allowance.limit.at >= session.startedAt)
      return allowance.stuck ? allowance.limit : undefined;
  }
  return findReported(target, session, log.nativeId);
}

function mayStillRetry({ provider }: Target, { kind, at }: Limit): boolean {
  const { longestRetryMs } = provider.capabilities;
  return kind === 'rate' && longestRetryMs !== undefined && Date.now() - Date.parse(at) < longestRetryMs;
}

/** Follows the session's log, which spares a hook on every request. Resolves to its limit, or to nothing when aborted. */
export async function waitForLimit(
  project: Project,
  target: Target,
  session: Session,
  signal: AbortSignal,
): Promise<Limit | undefined> {
  let seen = '';
  let read = '';
  let pause = POLL_MS;
  while (!(await sleep(pause, false, { signal }).catch(() => true))) {
    pause = POLL_MS;
    try {
      const log = await findLog(project, target, session);
      if (!log) continue;
      const reported = findReported(target, session, log.nativeId);
      const stamp = `${log.logPath && logStamp(log.logPath)} ${reported?.at}`;
      // A limited agent falls silent, so a log that is still growing need not be read.
      // One that shares its file with other conversations may never be still, but then a hook has spoken.
      const isQuiet = stamp === seen || reported !== undefined;
      seen = stamp;
      if (!isQuiet || stamp === read) continue;
      read = stamp;
      const began = Date.now();
      const limit = await findSessionLimit(project, target, session);
      if (limit && mayStillRetry(target, limit)) read = '';
      else if (limit && !signal.aborted) return limit;
      pause = Math.max(POLL_MS, REST_FACTOR * (Date.now() - began));
    } catch {
      // The agent has the terminal, and goes on whatever happens here. The next change is tried again.
    }
  }
  return undefined;
}
