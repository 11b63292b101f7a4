export type CheckpointKind =
  | 'manual'
  /** These two are taken around every session. */
  | 'start'
  | 'exit'
  /** Before an agent's context is compacted. */
  | 'compaction'
  /** After a launched agent's turn that changed files. */
  | 'turn'
  /** Before a restore. Restoring it undoes that. */
  | 'safety'
  /** In place of `exit`, for a session that baton did not see end. */
  | 'recovery'
  /** It came from another machine. */
  | 'imported';

export interface SkippedPath {
  path: string;
  reason: 'too large' | 'unreadable' | 'nested repository' | 'unsupported';
}

export interface Snapshot {
  /** The hash of the working tree in the snapshot store. */
  tree: string;
  skipped: SkippedPath[];
}

export interface Checkpoint {
  id: number;
  taskId: number;
  sessionId: number | null;
  worktree: string;
  kind: CheckpointKind;
  note: string | null;
  /** The id of the task's newest entry at the time; 0 for an empty journal. */
  journalPosition: number;
  branch: string | null;
  head: string | null;
  tree: string;
  skipped: SkippedPath[];
  createdAt: string;
}
