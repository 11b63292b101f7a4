import { selectCheckpoints } from '../../db/checkpoints.ts';
import { selectJournal } from '../../db/entries.ts';
import { selectLastSession } from '../../db/sessions.ts';
import type { BriefFacts, WorktreeFacts } from '../../domain/brief/facts.ts';
import { asBatonError, BatonError } from '../../domain/errors.ts';
import type { Session } from '../../domain/session.ts';
import type { Task } from '../../domain/task.ts';
import { now } from '../../system/clock.ts';
import { changesBetween } from '../checkpoints/compare.ts';
import type { Project } from '../project/project.ts';
import { providerLabel } from '../providers/label.ts';
import { readRepoStatus, readTaskCommits } from '../repo/read.ts';
import { withLiveStatus } from '../sessions/holder.ts';
import { requireSession } from '../sessions/read.ts';

export interface FactOptions extends Pick<BriefFacts, 'tools'> {
  note?: string;
  /** The session to hand over from, when it is not the last. */
  fromSession?: number;
}

async function readWorktreeFacts(project: Project, task: Task): Promise<WorktreeFacts> {
  try {
    const [status, since] = await Promise.all([readRepoStatus(project), readTaskCommits(project, task)]);
    if (status && since) return { kind: 'git', status, since };
    const [first] = selectCheckpoints(project.db, { taskId: task.id }, 1, 'oldest');
    const [latest] = selectCheckpoints(project.db, { taskId: task.id }, 1);
    return { kind: 'folder', changes: await changesBetween(project, first, latest) };
  } catch (error) {
    // A broken repository may be just what the next agent is needed for.
    return { kind: 'unknown', reason: asBatonError(error).message };
  }
}

function findPrevious(project: Project, task: Task, fromSession: number | undefined): Session | undefined {
  if (fromSession === undefined) return selectLastSession(project.db, task.id);
  const session = requireSession(project, fromSession);
  if (session.taskId === task.id) return session;
  throw new BatonError(
    'bad_input',
    `Session ${session.id} belongs to task ${session.taskId}, not to task ${task.id}.`,
    `Run \`baton task activate ${session.taskId}\` first, or name another session.`,
  );
}

export async function gatherFacts(project: Project, task: Task, options: FactOptions): Promise<BriefFacts> {
  const previous = findPrevious(project, task, options.fromSession);
  return {
    worktree: await readWorktreeFacts(project, task),
    now: now(),
    task,
    journal: selectJournal(project.db, task.id),
    previous: previous ? { ...withLiveStatus(project, previous), label: providerLabel(previous.provider) } : null,
    note: options.note || null,
    tools: options.tools,
  };
}
