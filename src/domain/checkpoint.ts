/** `start` and `exit` are taken around every session, and `compaction` before an agent's context is compacted. */
export type CheckpointKind = 'manual' | 'start' | 'exit' | 'compaction';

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
