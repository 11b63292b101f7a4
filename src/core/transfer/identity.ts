import { createHash } from 'node:crypto';
import type { Database } from '../../db/connection.ts';
import { selectJournal } from '../../db/entries.ts';
import { selectEntryUids, selectTaskOrigins } from '../../db/transfers.ts';
import type { Entry } from '../../domain/journal.ts';

// A uid names a task or an entry on every machine, where an id holds only in one project.

function deriveUid(...unchanging: (string | number)[]): string {
  return createHash('sha256').update(JSON.stringify(unchanging)).digest('hex').slice(0, 32);
}

export function identifyTasks(db: Database): { id: number; uid: string }[] {
  return selectTaskOrigins(db).map(({ id, createdAt, uid }) => ({ id, uid: uid ?? deriveUid(id, createdAt) }));
}

export function identifyJournal(db: Database, taskId: number): (Entry & { uid: string })[] {
  const imported = selectEntryUids(db, taskId);
  return selectJournal(db, taskId).map((entry) => ({
    ...entry,
    uid: imported.get(entry.id) ?? deriveUid(entry.id, entry.createdAt, entry.kind, entry.text),
  }));
}
