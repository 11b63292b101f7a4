/** Where a command runs: one worktree of a Git repository, or a plain folder. */
export interface Location {
  /** The project's name: the main worktree's folder. */
  name: string;
  /** The real path of this worktree's top folder. */
  root: string;
  /** Names the worktree within its project, and stays the same when the repository moves. Safe as a file name. */
  worktree: string;
  /** Absent for a plain folder. */
  git?: { dir: string; commonDir: string };
}

export const MAIN_WORKTREE = 'main';
