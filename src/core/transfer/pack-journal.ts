import type { Database } from '../../db/connection.ts';
import type { Task } from '../../domain/task.ts';
import type { Parcel } from '../../domain/transfer/parcel.ts';
import { MAX_ENTRY_LENGTH, MAX_OBJECTIVE_LENGTH, MAX_TITLE_LENGTH } from '../input.ts';
import { identifyJournal, identifyTasks } from './identity.ts';
import { MAX_NAME_LENGTH, maxTextLength, toExportText } from './records.ts';

/** Sessions stay behind: they point at logs that exist only here. */
export function packJournal(db: Database, task: Task): Pick<Parcel, 'task' | 'entries'> {
  const journal = identifyJournal(db, task.id);
  const uids = new Map<number | null, string>(journal.map(({ id, uid }) => [id, uid]));
  return {
    task: {
      uid: identifyTasks(db).find(({ id }) => id === task.id)?.uid as string,
      title: toExportText(task.title, MAX_TITLE_LENGTH),
      objective: toExportText(task.objective, MAX_OBJECTIVE_LENGTH),
      doneWhen: task.doneWhen && toExportText(task.doneWhen, MAX_ENTRY_LENGTH),
      ticket: task.ticket && toExportText(task.ticket, MAX_TITLE_LENGTH),
      baseCommit: task.baseCommit,
      branch: task.branch && toExportText(task.branch, MAX_NAME_LENGTH),
      createdAt: task.createdAt,
    },
    entries: journal.map(({ uid, kind, text, reason, closes, author, createdAt }) => ({
      uid,
      kind,
      text: toExportText(text, maxTextLength(kind)),
      reason: reason && toExportText(reason, MAX_ENTRY_LENGTH),
      closes: uids.get(closes) ?? null,
      author,
      createdAt,
    })),
  };
}
