import { isPartUnserved, markDelivered, markPartServed, selectHandoffTo } from '../../db/handoffs.ts';
import { splitBrief } from '../../domain/brief/parts.ts';
import type { Session } from '../../domain/session.ts';
import { now } from '../../system/clock.ts';
import type { HookCall } from '../hooks/call.ts';
import type { Project } from '../project/project.ts';
import { readPreparedBrief, waitForMcp } from '../sessions/launch-dir.ts';

/** Gives a session's conversation one part of the prepared brief, counted from 1. False when it has had that part. */
export async function servePart(project: Project, session: Session, part: number, call: HookCall): Promise<boolean> {
  if (!isPartUnserved(project.db, session.id, part)) return false;
  const { hookLimit, racesMcp } = call.provider.capabilities;
  const parts = splitBrief(readPreparedBrief(project), hookLimit);
  if (part === 1 && racesMcp) await waitForMcp(project);
  call.reply(parts[part - 1] as string);
  project.write((db) => markPartServed(db, session.id, part) && markDelivered(db, session.id, 'hook', now()));
  return true;
}

/** The brief that was prepared for this session, for as long as it has not arrived. */
export function findUndeliveredBrief(project: Project, session: Session): string | undefined {
  return selectHandoffTo(project.db, session.id)?.status === 'prepared' ? readPreparedBrief(project) : undefined;
}

export function confirmMcpDelivery(project: Project, session: Session): void {
  project.write((db) => markDelivered(db, session.id, 'mcp', now()));
}
