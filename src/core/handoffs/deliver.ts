import { recordConversation } from '../../db/conversations.ts';
import { isPartUnserved, markDelivered, markPartServed, selectHandoffTo } from '../../db/handoffs.ts';
import { splitBrief } from '../../domain/brief/parts.ts';
import type { Session } from '../../domain/session.ts';
import { findProvider } from '../../providers/registry.ts';
import { now } from '../../system/clock.ts';
import type { Project } from '../project/project.ts';
import { findBoundSession } from '../sessions/binding.ts';
import { readPreparedBrief, waitForMcp } from '../sessions/launch-dir.ts';

export interface HookCall {
  provider: string;
  /** Which part of the brief this hook serves, from 1. */
  part: number;
  input: string;
  /** Returns once the provider can read the output. */
  reply(output: string): void;
}

/** Follows the session's conversation, and gives it the prepared brief or, after that, a reminder. */
export async function answerHook(project: Project, call: HookCall): Promise<void> {
  const provider = findProvider(call.provider);
  const start = provider.hook.parse(call.input);
  const session = findBoundSession(project);
  if (!start || session?.provider !== provider.name) return;
  const leads = call.part === 1;
  if (leads) project.write((db) => recordConversation(db, session.id, start));

  if (isPartUnserved(project.db, session.id, call.part)) {
    const parts = splitBrief(readPreparedBrief(project), provider.capabilities.hookLimit);
    if (leads && provider.capabilities.racesMcp) await waitForMcp(project);
    call.reply(provider.hook.reply(parts[call.part - 1] as string));
    project.write((db) => markPartServed(db, session.id, call.part) && markDelivered(db, session.id, 'hook', now()));
  } else if (leads) {
    const { reground } = await import('./reground.ts');
    call.reply(provider.hook.reply((await reground(project, session.taskId, { tools: 'mcp' })).text));
  }
}

/** The brief that was prepared for this session, for as long as it has not arrived. */
export function findUndeliveredBrief(project: Project, session: Session): string | undefined {
  return selectHandoffTo(project.db, session.id)?.status === 'prepared' ? readPreparedBrief(project) : undefined;
}

export function confirmMcpDelivery(project: Project, session: Session): void {
  project.write((db) => markDelivered(db, session.id, 'mcp', now()));
}
