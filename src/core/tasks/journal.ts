import type { Database } from '../../db/connection.ts';
import { insertEntry } from '../../db/entries.ts';
import { type Entry, type EntryDraft, type EntryKind, USER, type Writer } from '../../domain/journal.ts';
import { now } from '../../system/clock.ts';

export const THE_USER: Writer = { author: USER, sessionId: null };

export function drafts(kind: EntryKind, texts: readonly string[] = [], reason?: string): EntryDraft[] {
  return texts.map((text) => ({ kind, text, reason: reason || null }));
}

export function appendEntries(db: Database, taskId: number, entries: readonly EntryDraft[], writer: Writer): Entry[] {
  const createdAt = now();
  return entries.map((draft) =>
    insertEntry(db, { taskId, reason: null, closes: null, ...draft, ...writer, createdAt }),
  );
}
