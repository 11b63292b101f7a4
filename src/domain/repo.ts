export type ChangeKind = 'added' | 'modified' | 'deleted' | 'renamed' | 'untracked' | 'conflicted';

export interface FileChange {
  /** Relative to the worktree's root. */
  path: string;
  kind: ChangeKind;
  /** The earlier path of a renamed file. */
  from?: string;
}

export interface UncommittedChange extends FileChange {
  staged: boolean;
  unstaged: boolean;
}

export interface RepoStatus {
  /** Null when HEAD is detached. */
  branch: string | null;
  /** Null before the first commit. */
  head: string | null;
  upstream: string | null;
  ahead: number;
  behind: number;
  operation: 'merge' | 'rebase' | 'cherry-pick' | 'revert' | 'bisect' | null;
  changes: UncommittedChange[];
}

export interface Commit {
  hash: string;
  subject: string;
  author: string;
  committedAt: string;
}

/** What was committed after a given commit. */
export interface CommitsSince {
  /** Newest first; at most the limit asked for. */
  commits: Commit[];
  total: number;
  /** The net change that those commits made. */
  changes: FileChange[];
  /** The given commit is gone, or is not an ancestor of HEAD. */
  diverged: boolean;
}

export interface Worktree {
  root: string;
  branch: string | null;
  head: string | null;
  current: boolean;
}

export interface Diff {
  /** Unified, without colour. */
  text: string;
  truncated: boolean;
}

export function shortHash(hash: string): string {
  return hash.slice(0, 7);
}
