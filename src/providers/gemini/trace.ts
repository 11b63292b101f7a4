import { peek } from '../log/discover.ts';
import type { LogFile } from '../log/file.ts';
import { findInLog } from '../log/lines.ts';
import { asRecords, textsOf, timeOf } from '../log/record.ts';
import type { Trace, TraceQuery } from '../provider.ts';
import { CONTEXT_MARK } from './context-file.ts';
import { listConversations } from './list-conversations.ts';
import { wordsOf } from './messages.ts';

const CONTEXT_OR_TURN = /<session_context>|"type":"user","content":\[\{"text"/;

/** A log begins with the context files, after /clear too, and a resume replaces them. So the brief marks its conversations. */
export async function traceLaunch({ root, env, startedAt }: TraceQuery): Promise<Trace> {
  const conversations: Trace['conversations'] = [];
  for (const { nativeId, logPath } of await listConversations(root, env, { updatedAfter: startedAt })) {
    if (await peek(logPath, (file) => hasBriefedTurn(file, startedAt))) conversations.unshift({ nativeId, logPath });
  }
  return { conversations, briefed: conversations.length > 0 };
}

function hasBriefedTurn(file: LogFile, since: string): Promise<true | undefined> {
  let holdsBrief = false;
  return findInLog(file, CONTEXT_OR_TURN, (record) => {
    for (const { content } of [record, ...asRecords(record.$patch?.updates)]) {
      const [text] = textsOf(content);
      if (text?.startsWith('<session_context>')) holdsBrief = text.includes(CONTEXT_MARK);
    }
    return holdsBrief && wordsOf(record) && (timeOf(record) ?? '') >= since ? true : undefined;
  });
}
