import { shortHash } from './repo.ts';
import { clip, count, oneLine } from './text.ts';
import { duration } from './time.ts';

/** How the worktree has moved away from where the task was last worked on. */
export interface Drift {
  /** When anyone last worked on it. */
  lastActive: string;
  /** Set when the worktree is on another branch now. Null stands for a detached HEAD. */
  branch?: { was: string; is: string | null };
  /** Commits that no session of the task made. */
  commits: number;
  /** The commit that HEAD no longer descends from. */
  rewrittenFrom?: string;
  /** Files that were edited, or named as worth reading, and are gone. */
  missing: string[];
}

const STALE_MS = 24 * 60 * 60 * 1000;
const MISSING_NAMED = 5;

const name = (text: string): string => clip(oneLine(text), 80);

export function describeBranchChange({ was, is }: NonNullable<Drift['branch']>): string {
  return `The task was last on branch ${name(was)}, but this worktree is on ${is === null ? 'a detached HEAD' : name(is)}.`;
}

/** One sentence for each thing to flag, a changed branch apart. */
export function driftWarnings(drift: Drift, now: string): string[] {
  const { lastActive, commits, rewrittenFrom, missing } = drift;
  const age = Date.parse(now) - Date.parse(lastActive);
  const more = missing.length > MISSING_NAMED ? ` and ${missing.length - MISSING_NAMED} more` : '';
  return [
    age > STALE_MS && `The last work on this task was ${duration(age)} ago.`,
    commits > 0 && `${count(commits, 'commit')} came after the last work on it.`,
    rewrittenFrom && `History was rewritten: HEAD no longer descends from ${shortHash(rewrittenFrom)}.`,
    missing.length > 0 && `No longer there: ${missing.slice(0, MISSING_NAMED).map(name).join(', ')}${more}.`,
  ].filter((warning) => typeof warning === 'string');
}
