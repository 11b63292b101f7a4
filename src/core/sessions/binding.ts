import { selectBoundSession } from '../../db/sessions.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Writer } from '../../domain/journal.ts';
import type { Session } from '../../domain/session.ts';
import type { Project } from '../project/project.ts';
import { isLive } from './holder.ts';

/** A launch sets these, so that the provider's hooks, MCP server and shell know whose session they are in. */
export const SESSION_VARIABLE = 'BATON_SESSION';
export const PROJECT_VARIABLE = 'BATON_PROJECT';

/** The session that this process runs in, while it lasts. Ask again for every write. */
export function findBoundSession(project: Project): Session | undefined {
  const binding = process.env[SESSION_VARIABLE];
  const session = binding ? selectBoundSession(project.db, binding) : undefined;
  return session && isLive(project, session) ? session : undefined;
}

export function requireBoundSession(project: Project): Session {
  const session = findBoundSession(project);
  if (session) return session;
  throw new BatonError('session_ended', 'This baton session has ended.', 'The user can go on with `baton resume`.');
}

export function writerOf(session: Session): Writer {
  return { author: session.provider, sessionId: session.id };
}
