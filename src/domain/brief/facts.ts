import type { Entry } from '../journal.ts';
import type { CommitsSince, FileChange, RepoStatus } from '../repo.ts';
import type { Session } from '../session.ts';
import type { Task } from '../task.ts';

export type WorktreeFacts =
  | { kind: 'git'; status: RepoStatus; since: CommitsSince }
  /** Without Git, the task's first and latest checkpoints tell what changed. */
  | { kind: 'folder'; changes: FileChange[] }
  | { kind: 'unknown'; reason: string };

/** Everything that a brief is made from. */
export interface BriefFacts {
  now: string;
  task: Task;
  journal: Entry[];
  worktree: WorktreeFacts;
  /** Who worked last. */
  previous: (Session & { label: string }) | null;
  /** What the user said when switching. */
  note: string | null;
  /** Whether the reader has baton's MCP tools, or only a shell. */
  tools: 'mcp' | 'cli';
}
