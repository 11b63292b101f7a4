import { join } from 'node:path';
import { selectCheckpoints } from '../../db/checkpoints.ts';
import { waitForLock } from '../../system/lock.ts';
import type { Project } from '../project/project.ts';
import { findBoundSession } from '../sessions/binding.ts';
import { captureWorktree, recordCheckpoint } from './capture.ts';

/** Takes a checkpoint for the session that this process runs in, unless its last one has the same files. */
export async function checkpointTurn(project: Project): Promise<void> {
  if (!findBoundSession(project)) return;
  // One at a time, or a slow turn's checkpoint could land after that of the next.
  const lock = await waitForLock(join(project.stateDir, 'turn-lock'), 'exclusive');
  try {
    const capture = await captureWorktree(project);
    project.write((db) => {
      // If the session has ended meanwhile, its exit checkpoint holds this turn.
      const session = findBoundSession(project);
      if (!session || selectCheckpoints(db, { sessionId: session.id }, 1)[0]?.tree === capture.tree) return;
      recordCheckpoint(db, capture, { taskId: session.taskId, sessionId: session.id, kind: 'turn' });
    });
  } finally {
    lock.release();
  }
}
