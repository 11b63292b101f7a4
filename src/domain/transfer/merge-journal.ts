import { type Entry, type EntryDraft, foldJournal } from '../journal.ts';
import type { Task } from '../task.ts';
import type { ParcelEntry, ParcelTask } from './parcel.ts';

const REVISED_FIELDS = ['title', 'objective', 'doneWhen'] as const;
type Revised = Pick<Task, (typeof REVISED_FIELDS)[number]>;
type DatedDraft = EntryDraft & Pick<Entry, 'author' | 'createdAt'>;

/** One side of a merge: its task, and the entries that the other side lacks. */
interface Side {
  task: Revised | ParcelTask;
  news: readonly (Entry | ParcelEntry)[];
}

export interface JournalMerge {
  fields: Partial<Revised>;
  /** To be appended after the other side's entries. */
  amendments: DatedDraft[];
}

function latest({ news }: Side, kind: Entry['kind'], reason?: string): Entry | ParcelEntry | undefined {
  return news
    .filter((entry) => entry.kind === kind && (reason === undefined || entry.reason === reason))
    .sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt))
    .at(-1);
}

/** Entries merge by union. Where both sides changed something that has one value, the later change wins. */
export function mergeJournal(journal: readonly Entry[], ours: Side, theirs: Side): JournalMerge {
  const merge: JournalMerge = { fields: {}, amendments: [] };
  for (const field of REVISED_FIELDS) {
    const [ourEdit, theirEdit] = [latest(ours, 'revision', field), latest(theirs, 'revision', field)];
    if (!theirEdit || ours.task[field] === theirs.task[field]) continue;
    const oursWins = ourEdit !== undefined && ourEdit.createdAt >= theirEdit.createdAt;
    if (!oursWins) Object.assign(merge.fields, { [field]: theirs.task[field] });
    if (!ourEdit) continue;
    // Each revision keeps the text that it replaced, so neither holds the text that loses here.
    const [loser, { author, createdAt }] = oursWins ? [theirs, theirEdit] : [ours, ourEdit];
    merge.amendments.push({ kind: 'revision', text: loser.task[field] ?? '', reason: field, author, createdAt });
  }
  // The journal's last `work` entry counts, so ours is said again after an older one of theirs.
  const [ourWork, theirWork] = [latest(ours, 'work'), latest(theirs, 'work')];
  if (ourWork && theirWork && ourWork.createdAt > theirWork.createdAt) {
    const { author, createdAt } = ourWork;
    merge.amendments.push({ kind: 'work', text: foldJournal(journal).work?.text ?? '', author, createdAt });
  }
  return merge;
}
