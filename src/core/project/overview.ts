import { selectCheckpoints } from '../../db/checkpoints.ts';
import { countRows } from '../../db/connection.ts';
import { selectHandoffs } from '../../db/handoffs.ts';
import { selectLastSession } from '../../db/sessions.ts';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import type { Handoff } from '../../domain/handoff.ts';
import type { Session } from '../../domain/session.ts';
import { findHolder, withLiveStatus } from '../sessions/holder.ts';
import { describeTask, findActiveTask, type TaskDetail } from '../tasks/read.ts';
import type { Project } from './project.ts';

export interface Overview {
  task: TaskDetail | null;
  /** The session whose provider is at work in this worktree now. */
  running: Session | null;
  /** The active task's latest of each. */
  session: Session | null;
  checkpoint: Checkpoint | null;
  handoff: Handoff | null;
  counts: Record<'tasks' | 'sessions' | 'checkpoints' | 'handoffs', number>;
}

/** Where the project stands, without asking Git. */
export function readOverview(project: Project): Overview {
  const { db } = project;
  const task = findActiveTask(project);
  const session = task && selectLastSession(db, task.id);
  return {
    task: task ? describeTask(project, task) : null,
    running: findHolder(project) ?? null,
    session: session ? withLiveStatus(project, session) : null,
    checkpoint: (task && selectCheckpoints(db, { taskId: task.id }, 1)[0]) ?? null,
    handoff: (task && selectHandoffs(db, task.id, 1)[0]) ?? null,
    counts: {
      tasks: countRows(db, 'tasks'),
      sessions: countRows(db, 'sessions'),
      checkpoints: countRows(db, 'checkpoints'),
      handoffs: countRows(db, 'handoffs'),
    },
  };
}
