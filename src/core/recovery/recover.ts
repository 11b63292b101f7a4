import type { CaptureOptions } from '../checkpoints/capture.ts';
import type { Project } from '../project/project.ts';
import { findAbandonedWorktrees } from './abandoned.ts';
import { type Abandoned, findAbandonedSessions, type Recovered, reconcile } from './reconcile.ts';

export { needsRecovery } from './abandoned.ts';

export interface RecoveryPlan {
  sessions: Abandoned[];
}

export interface RecoveryInput extends CaptureOptions {
  /** What to do with an interrupted restore. Without an answer it stays as it is. */
  restore?: 'finish' | 'undo';
}

export interface Recovery {
  sessions: Recovered[];
}

/** What `recover` would find. Nothing is stored. */
export function planRecovery(project: Project): RecoveryPlan {
  return { sessions: findAbandonedWorktrees(project).flatMap((worktree) => findAbandonedSessions(project, worktree)) };
}

/** Safe to repeat, and to run in several processes at once. */
export async function recover(project: Project, input: RecoveryInput = {}): Promise<Recovery> {
  return { sessions: await reconcile(project, input) };
}
