export type EntryKind =
  | 'requirement'
  | 'constraint'
  | 'step'
  /** Current work. The newest replaces the rest; empty text clears it. */
  | 'work'
  | 'decision'
  | 'rejected'
  | 'issue'
  | 'file'
  | 'note'
  | 'test'
  /** A finished step. It closes the planned step, where there was one. */
  | 'done'
  /** Closes an entry that no longer holds. */
  | 'resolved'
  /** Files were put back from a checkpoint. */
  | 'restore'
  /** Keeps the text that an edit of the task replaced; `reason` names the field. */
  | 'revision';

export const USER = 'user';

export interface Entry {
  id: number;
  taskId: number;
  kind: EntryKind;
  text: string;
  reason: string | null;
  /** The id of the earlier entry that this one closes. */
  closes: number | null;
  /** `user`, or a provider's name. */
  author: string;
  sessionId: number | null;
  createdAt: string;
}

export type EntryDraft = Pick<Entry, 'kind' | 'text'> & Partial<Pick<Entry, 'reason' | 'closes'>>;

/** Who writes: the user, or the provider in a session. */
export type Writer = Pick<Entry, 'author' | 'sessionId'>;

/** What a journal says now. Lists are oldest first and hold no closed entry. */
export interface Progress {
  work: Entry | null;
  requirements: Entry[];
  constraints: Entry[];
  remaining: Entry[];
  done: Entry[];
  decisions: Entry[];
  rejected: Entry[];
  issues: Entry[];
  files: Entry[];
  notes: Entry[];
  tests: Entry[];
}

export function openEntries(journal: readonly Entry[]): Entry[] {
  const closed = new Set<number | null>();
  // Newest first, so that closing a `done` entry opens its step again.
  for (const entry of journal.toReversed()) if (!closed.has(entry.id)) closed.add(entry.closes);
  return journal.filter((entry) => !closed.has(entry.id));
}

export function foldJournal(journal: readonly Entry[]): Progress {
  const open = openEntries(journal);
  const ofKind = (kind: EntryKind): Entry[] => open.filter((entry) => entry.kind === kind);
  // Closing the newest work must not bring an older one back.
  const work = journal.findLast((entry) => entry.kind === 'work');
  return {
    work: work?.text && open.includes(work) ? work : null,
    requirements: ofKind('requirement'),
    constraints: ofKind('constraint'),
    remaining: ofKind('step'),
    done: ofKind('done'),
    decisions: ofKind('decision'),
    rejected: ofKind('rejected'),
    issues: ofKind('issue'),
    files: ofKind('file'),
    notes: ofKind('note'),
    tests: ofKind('test'),
  };
}

export function nextStep(progress: Progress): Entry | null {
  return progress.work ?? progress.remaining[0] ?? null;
}
