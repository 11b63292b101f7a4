import type { Kind, Outline } from '../log/outline.ts';
import { isPauseDue, pause } from '../log/pace.ts';
import { asCount, type LogRecord, parseRecord } from '../log/record.ts';
import type { Database } from './database.ts';
import { limitOf } from './limit.ts';
import { FEEDBACK_MARK, partReader, replyIn, textOf } from './parts.ts';

/** Parts that a skim must not pass over hold one of these. */
const CLUES = ['"todowrite"', '"question"', FEEDBACK_MARK];

/** Adds a row for each live message of a conversation. Its offset is the message's row id. */
export async function outlineMessages(db: Database, nativeId: string, outline: Outline): Promise<void> {
  const [readParts, readWatchedParts] = [partReader(db), partReader(db, CLUES)];
  // What the user has undone stays in the database until their next message.
  const revert = db.prepare<[string], string | null>('SELECT revert FROM session WHERE id = ?').pluck().get(nativeId);
  const firstUndone = parseRecord(revert ?? '')?.messageID;
  const messages = db.prepare<[string], { rowid: number; id: string; data: string }>(
    'SELECT rowid, id, data FROM message WHERE session_id = ? ORDER BY time_created, id',
  );
  let busyUntil = 0;
  for (const { rowid, id, data } of messages.iterate(nativeId)) {
    if (id === firstUndone) break;
    const span = { offset: rowid, length: 0 };
    const message = parseRecord(data);
    if (message?.role === 'assistant') {
      busyUntil = asCount(message.time?.completed);
      outline.add(span, kindOfAnswer(message, readWatchedParts(id)));
    } else if (message?.role !== 'user') outline.sawUnknown = true;
    else if (textOf(readParts(id))) outline.add(span, message.time?.created < busyUntil ? 'midTurn' : 'user');
    if (isPauseDue()) await pause();
  }
}

function kindOfAnswer(message: LogRecord, watchedParts: LogRecord[]): Kind {
  if (watchedParts.some(replyIn)) return 'midTurn';
  if (limitOf(message)) return 'limit';
  if (message.summary === true) return 'compaction';
  return watchedParts.some(({ tool }) => tool === 'todowrite') ? 'plan' : 'detail';
}
