import { selectConversations } from '../../db/conversations.ts';
import type { Skim } from '../../domain/log/events.ts';
import { type LogLine, toLogLine } from '../../domain/log/lines.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { requireSession } from '../sessions/read.ts';
import { requireLogs, requireNativeConversation } from './native.ts';
import { describeGone, describeUnrecognised, type ProviderConversation, sourceOf } from './sources.ts';

/** A session's id, or the id of a conversation that need not belong to any. */
export type SessionRef = number | string;

function conversationsOf(project: Project, id: number): ProviderConversation[] {
  const { provider } = requireSession(project, id);
  return selectConversations(project.db, id).map((conversation) => ({ ...conversation, provider }));
}

/** Passes on a conversation line by line, masked, straight from its log. Resolves to the number of turns in it. */
export async function readTranscript(
  project: Project,
  ref: SessionRef,
  visit: (line: LogLine, beginsTurn: boolean) => void,
  skim?: Skim,
): Promise<number> {
  const settings = await loadSettings(project.location.root);
  requireLogs(settings);
  const conversations =
    typeof ref === 'number' ? conversationsOf(project, ref) : [await requireNativeConversation(project, settings, ref)];
  const notice = (text: string): void => visit({ role: 'notice', at: null, text }, false);
  let total = 0;
  for (const [index, conversation] of conversations.entries()) {
    const source = sourceOf(conversation, settings);
    if (index > 0) notice('A new conversation begins');
    if (source.logPath === undefined) {
      notice(describeGone(source));
      continue;
    }
    const { turns, unrecognised } = await source.provider.readLog(
      source.logPath,
      (event) => {
        const line = toLogLine(event);
        if (line) visit(line, event.type === 'user');
      },
      skim,
    );
    if (unrecognised) notice(describeUnrecognised(source));
    total += turns;
  }
  return total;
}
