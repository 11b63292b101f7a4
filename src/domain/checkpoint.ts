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

/** Paths in these two have one character for each byte, and so have the patterns. */
export interface Permissions {
  /** The read and write bits that most files have. */
  usual: number;
  /** The files and folders with any other mode. */
  unusual: [path: string, mode: number][];
}

export interface IgnoreRules {
  /** The user's own excludes file, then the repository's info/exclude. */
  excludes: string;
  ignoreCase: boolean;
  /** The .gitignore files that Git does not track. */
  files: [path: string, patterns: string][];
}

/** What a restore must know of a snapshot, and its tree cannot say. */
export interface SnapshotMetadata {
  permissions: Permissions;
  ignoreRules: IgnoreRules;
}

/** Whoever may read an executable may run it. */
export function usualMode(usual: number, executable: boolean): number {
  return executable ? usual | ((usual & 0o444) >> 2) : usual;
}

/** Who changed a file. `user` is anyone outside a session. */
export type Author = { kind: 'session'; sessionId: number; provider: string } | { kind: 'user' | 'restore' };
