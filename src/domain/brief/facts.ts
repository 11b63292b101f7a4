import type { JudgedCheck } from '../check.ts';
import type { Drift } from '../drift.ts';
import type { Entry } from '../journal.ts';
import type { Turn } from '../recall/turns.ts';
import type { CommitsSince, FileChange, RepoStatus } from '../repo.ts';
import type { Restore } from '../restore.ts';
import type { Session } from '../session.ts';
import type { Task } from '../task.ts';

export type WorktreeFacts =
  | { kind: 'git'; status: RepoStatus; since: CommitsSince }
  /** Without Git, the task's first and latest checkpoints tell what changed. */
  | { kind: 'folder'; changes: FileChange[] }
  | { kind: 'unknown'; reason: string };

export interface LogFacts {
  turns: Turn[];
  /** A sentence for each log that is gone or cannot be read. */
  problems: string[];
}

/** What a provider that comes back to its own conversation has been told already. */
export interface Known {
  nativeId: string;
  /** Its sessions, whose entries it wrote itself. */
  sessionIds: number[];
  /** When the last brief that reached it was made, and how far the journal went then. */
  briefedAt: string;
  journalPosition: number;
}

/** Everything that a brief is made from. */
export interface BriefFacts {
  now: string;
  task: Task;
  journal: Entry[];
  worktree: WorktreeFacts;
  /** The worktree's folder, which the paths in logs are shown relative to. */
  root: string;
  logs: LogFacts;
  checks: JudgedCheck[];
  /** When each changed file was last written. */
  writes: { path: string; at: string }[];
  drift: Drift;
  /** The task's, in this worktree, oldest first. */
  restores: Restore[];
  /** Whether the user has agreed to go on although the branch is another. */
  branchAccepted: boolean;
  known: Known | null;
  /** The task's last session. */
  previous: (Session & { label: string }) | null;
  /** What the user said when switching. */
  note: string | null;
  /** What the reader can reach baton with: a session's MCP tools, or a shell. */
  tools: 'mcp' | 'cli';
}

/** Whether the reader was there for this turn, or has had a brief since. */
export function isKnown({ known }: BriefFacts, turn: Turn): boolean {
  return known !== null && (turn.transcript.nativeId === known.nativeId || turn.at < known.briefedAt);
}
