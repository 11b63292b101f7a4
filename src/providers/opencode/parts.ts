import { asRecords, asText, type LogRecord, parseRecord } from '../log/record.ts';
import type { Database } from './database.ts';

export const FEEDBACK_MARK = 'with the following feedback: ';
const REFUSAL = 'The user rejected permission';

/** Gives a message's parts in order. With `clues`, only those that hold one of them are parsed. */
export function partReader(db: Database, clues: readonly string[] = []): (messageId: string) => LogRecord[] {
  const filter = clues.map(() => 'instr(data, ?)').join(' OR ') || 'true';
  const select = db
    .prepare<string[], string>(`SELECT data FROM part WHERE message_id = ? AND (${filter}) ORDER BY id`)
    .pluck();
  return (messageId) => select.all(messageId, ...clues).flatMap((data) => parseRecord(data) ?? []);
}

/** What was typed or answered. Attached files, reminders and baton's brief are synthetic. */
export function textOf(parts: LogRecord[]): string {
  return parts
    .filter(({ type, synthetic, ignored, text }) => type === 'text' && !synthetic && !ignored && asText(text).trim())
    .map(({ text }) => text)
    .join('\n');
}

/** Whether the user refused the call, or stopped it. */
export function isRefused({ state }: LogRecord): boolean {
  return state?.metadata?.interrupted === true || asText(state?.error).startsWith(REFUSAL);
}

/** What the user said by way of a tool: the reason for refusing it, or the answers to its questions. */
export function replyIn(part: LogRecord): string {
  const { input, metadata, error } = part.state ?? {};
  if (isRefused(part)) return asText(error).split(FEEDBACK_MARK).slice(1).join(FEEDBACK_MARK).trim();
  if (part.tool !== 'question') return '';
  return asRecords(input?.questions)
    .flatMap(({ question }, index) => {
      const answer = metadata?.answers?.[index];
      return Array.isArray(answer) && answer.length > 0 ? `${asText(question)} → ${answer.join(', ')}` : [];
    })
    .join('\n');
}
