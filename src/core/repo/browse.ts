import type { Diff, UncommittedChange, Worktree } from '../../domain/repo.ts';
import { readCommitDiff, readFileDiff, readWorktrees } from '../../git/browse.ts';
import type { Project } from '../project/project.ts';

export async function listWorktrees({ location }: Project): Promise<Worktree[]> {
  return location.git ? readWorktrees(location) : [];
}

export function showFileDiff({ location }: Project, change: UncommittedChange): Promise<Diff> {
  return readFileDiff(location, change);
}

export function showCommitDiff({ location }: Project, hash: string): Promise<Diff> {
  return readCommitDiff(location, hash);
}
