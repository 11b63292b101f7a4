import type { Database } from '../../db/connection.ts';
import { insertEntry } from '../../db/entries.ts';
import { insertTask, saveTask, selectActiveTaskId, selectTask, setActiveTask } from '../../db/tasks.ts';
import { insertEntryUid, insertTaskUid } from '../../db/transfers.ts';
import type { Task } from '../../domain/task.ts';
import { mergeJournal } from '../../domain/transfer/merge-journal.ts';
import type { Parcel, ParcelEntry } from '../../domain/transfer/parcel.ts';
import { now } from '../../system/clock.ts';
import { identifyJournal, identifyTasks } from './identity.ts';

export function findImportedTask(db: Database, parcel: Parcel): Task | undefined {
  const known = identifyTasks(db).find(({ uid }) => uid === parcel.task.uid);
  return known && selectTask(db, known.id);
}

export function newEntries(db: Database, task: Task | undefined, parcel: Parcel): ParcelEntry[] {
  const known = new Set(task && identifyJournal(db, task.id).map(({ uid }) => uid));
  return parcel.entries.filter(({ uid }) => !known.has(uid));
}

function createTask(db: Database, { task: { uid, ...fields } }: Parcel): Task {
  const task = insertTask(db, { ...fields, status: 'in_progress', updatedAt: now() });
  insertTaskUid(db, task.id, uid);
  return task;
}

/** Adds what is new in the parcel's task and journal, and makes the task active. With nothing new it writes nothing. */
export function storeJournal(db: Database, worktree: string, parcel: Parcel): number {
  const task = findImportedTask(db, parcel) ?? createTask(db, parcel);
  const journal = identifyJournal(db, task.id);
  const ids = new Map<string | null, number>(journal.map(({ uid, id }) => [uid, id]));
  const shared = new Set(parcel.entries.map(({ uid }) => uid));
  const news = parcel.entries.filter(({ uid }) => !ids.has(uid));
  const ours = { task, news: journal.filter(({ uid }) => !shared.has(uid)) };
  const { fields, amendments } = mergeJournal(journal, ours, { task: parcel.task, news });
  const here = { taskId: task.id, sessionId: null };

  for (const { uid, closes, ...entry } of news) {
    const { id } = insertEntry(db, { ...entry, ...here, closes: ids.get(closes) ?? null });
    insertEntryUid(db, id, uid);
    ids.set(uid, id);
  }
  for (const amendment of amendments) insertEntry(db, { reason: null, closes: null, ...amendment, ...here });
  if (news.length > 0 || task.status !== 'in_progress') {
    saveTask(db, { ...task, ...fields, status: 'in_progress', updatedAt: now() });
  }
  if (selectActiveTaskId(db, worktree) !== task.id) setActiveTask(db, worktree, task.id);
  return task.id;
}
