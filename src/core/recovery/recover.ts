import type { Restore } from '../../domain/restore.ts';
import type { CaptureOptions } from '../checkpoints/capture.ts';
import type { Project } from '../project/project.ts';
import { findInterruptedRestore } from '../restore/interrupted.ts';
import type { SettledRestore } from '../restore/settle.ts';
import { findAbandonedWorktrees } from './abandoned.ts';
import { type Abandoned, findAbandonedSessions, type Recovered, reconcile } from './reconcile.ts';

export { needsRecovery } from './abandoned.ts';

export interface RecoveryPlan {
  sessions: Abandoned[];
  /** This worktree's restore that waits to be finished or undone. */
  interrupted: Restore | null;
}

export interface RecoveryInput extends CaptureOptions {
  /** What to do with an interrupted restore. Without an answer it stays as it is. */
  restore?: 'finish' | 'undo';
}

export interface Recovery {
  sessions: Recovered[];
  /** The restore that was finished or undone. */
  settled: SettledRestore | null;
  /** The restore that still waits for an answer. */
  interrupted: Restore | null;
}

/** What `recover` would find. Nothing is stored. */
export function planRecovery(project: Project): RecoveryPlan {
  return {
    sessions: findAbandonedWorktrees(project).flatMap((worktree) => findAbandonedSessions(project, worktree)),
    interrupted: findInterruptedRestore(project) ?? null,
  };
}

/** Safe to repeat, and to run in several processes at once. */
export async function recover(project: Project, input: RecoveryInput = {}): Promise<Recovery> {
  const sessions = await reconcile(project, input);
  const interrupted = findInterruptedRestore(project) ?? null;
  if (!interrupted || !input.restore) return { sessions, settled: null, interrupted };
  const { finishRestore, undoRestore } = await import('../restore/settle.ts');
  const settled = await (input.restore === 'finish' ? finishRestore : undoRestore)(project);
  return { sessions, settled, interrupted: null };
}
