import { selectUnsettledSessions } from '../../db/sessions.ts';
import type { Project } from '../project/project.ts';
import { findHolder, isWorktreeLocked } from '../sessions/holder.ts';
import { listWorktreesWithLaunchDir } from '../sessions/launch-dir.ts';

/** The worktrees where a launch was not seen through, and neither its baton nor its provider is left. */
export function findAbandonedWorktrees(project: Project): string[] {
  const unsettled = selectUnsettledSessions(project.db).map(({ worktree }) => worktree);
  return [...new Set([...unsettled, ...listWorktreesWithLaunchDir(project)])].filter(
    (worktree) => !isWorktreeLocked(project, worktree) && !findHolder(project, worktree),
  );
}

/** Whether `recover` has something to do unasked, which an interrupted restore never is. Cheap enough to poll. */
export function needsRecovery(project: Project): boolean {
  return project.hasState && findAbandonedWorktrees(project).length > 0;
}
