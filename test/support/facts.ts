import type { BriefFacts } from '../../src/domain/brief/facts.ts';
import type { Entry, EntryDraft } from '../../src/domain/journal.ts';

export const NOW = '2027-01-02T12:00:00.000Z';

export function journalOf(drafts: (EntryDraft & Partial<Entry>)[]): Entry[] {
  const common = { taskId: 1, reason: null, closes: null, author: 'user', sessionId: null, createdAt: NOW };
  return drafts.map((draft, index) => ({ id: index + 1, ...common, ...draft }));
}

export function factsOf(
  facts: Partial<Omit<BriefFacts, 'task'>> & { task?: Partial<BriefFacts['task']> } = {},
): BriefFacts {
  return {
    now: NOW,
    journal: [],
    worktree: { kind: 'folder', changes: [] },
    root: '/repo',
    logs: { turns: [], problems: [] },
    drift: { lastActive: NOW, commits: 0, missing: [] },
    branchAccepted: false,
    known: null,
    restores: [],
    checks: [],
    writes: [],
    previous: null,
    note: null,
    tools: 'mcp',
    ...facts,
    task: {
      id: 1,
      title: 'Rotate refresh tokens',
      objective: '',
      doneWhen: null,
      ticket: null,
      status: 'in_progress',
      baseCommit: null,
      branch: null,
      createdAt: NOW,
      updatedAt: NOW,
      ...facts.task,
    },
  };
}
