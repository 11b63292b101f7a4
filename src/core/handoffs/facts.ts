import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { selectCheckpoints } from '../../db/checkpoints.ts';
import { selectConversations, selectOwners } from '../../db/conversations.ts';
import { selectJournal } from '../../db/entries.ts';
import { selectHandoffTo } from '../../db/handoffs.ts';
import { selectRestores } from '../../db/restores.ts';
import { selectLastSession } from '../../db/sessions.ts';
import type { BriefFacts, Known, WorktreeFacts } from '../../domain/brief/facts.ts';
import { asBatonError, BatonError } from '../../domain/errors.ts';
import type { Conversation, Session } from '../../domain/session.ts';
import type { Task } from '../../domain/task.ts';
import { now } from '../../system/clock.ts';
import type { Settings } from '../../system/settings.ts';
import { changesBetween } from '../checkpoints/compare.ts';
import { readChecks } from '../checks/read.ts';
import { readLogs } from '../conversations/read-logs.ts';
import { type ProviderConversation, taskSources } from '../conversations/sources.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { providerLabel } from '../providers/label.ts';
import { readRepoStatus, readTaskCommits } from '../repo/read.ts';
import { withLiveStatus } from '../sessions/holder.ts';
import { requireSession } from '../sessions/read.ts';
import { readDrift } from './drift.ts';

export interface FactOptions extends Pick<BriefFacts, 'tools'> {
  note?: string;
  /** The session to hand over from, when it is not the last. */
  fromSession?: number;
  /** A conversation to read beside the task's own. */
  conversation?: ProviderConversation;
  /** The reader's own conversation, when it is coming back to one. */
  resume?: Conversation;
  /** The snapshot that a launch is taking, which in a plain folder is the only account of the files as they are now. */
  capture?: Promise<{ tree: string } | undefined>;
  acceptBranch?: boolean;
  settings?: Settings;
}

async function readWorktreeFacts(project: Project, task: Task, { capture }: FactOptions): Promise<WorktreeFacts> {
  try {
    const [status, since] = await Promise.all([readRepoStatus(project), readTaskCommits(project, task)]);
    if (status && since) return { kind: 'git', status, since };
    const [first] = selectCheckpoints(project.db, { taskId: task.id }, 1, 'oldest');
    const [latest] = selectCheckpoints(project.db, { taskId: task.id }, 1);
    return { kind: 'folder', changes: await changesBetween(project, first, (await capture) ?? latest) };
  } catch (error) {
    // A broken repository may be just what the next agent is needed for.
    return { kind: 'unknown', reason: asBatonError(error).message };
  }
}

const MAX_WRITES = 300;

function readWrites(root: string, worktree: WorktreeFacts): BriefFacts['writes'] {
  const changes = worktree.kind === 'git' ? [...worktree.status.changes, ...worktree.since.changes] : [];
  return changes.slice(0, MAX_WRITES).flatMap(({ path }) => {
    const file = join(root, path);
    return existsSync(file) ? { path, at: lstatSync(file).mtime.toISOString() } : [];
  });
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

function findKnown(project: Project, { nativeId }: Conversation): Known {
  const sessionIds = selectOwners(project.db, nativeId).map(({ sessionId }) => sessionId);
  // A conversation that began with /clear had only the short form of its session's brief.
  const handoff = sessionIds
    .filter((id) => selectConversations(project.db, id)[0]?.nativeId === nativeId)
    .map((id) => selectHandoffTo(project.db, id))
    .find((candidate) => candidate?.status === 'delivered');
  return { nativeId, sessionIds, briefedAt: handoff?.createdAt ?? '', journalPosition: handoff?.journalPosition ?? 0 };
}

export async function gatherFacts(project: Project, task: Task, options: FactOptions): Promise<BriefFacts> {
  const { root } = project.location;
  const previous = findPrevious(project, task, options.fromSession);
  const settings = options.settings ?? (await loadSettings(root));
  const [checks, worktree, logs] = await Promise.all([
    readChecks(project, task),
    readWorktreeFacts(project, task, options),
    readLogs(settings.readLogs ? taskSources(project, task.id, settings, options.conversation) : []),
  ]);
  const evidence = { task, root, worktree, logs, journal: selectJournal(project.db, task.id) };
  return {
    ...evidence,
    checks,
    writes: logs.turns.length > 0 ? readWrites(root, worktree) : [],
    now: now(),
    drift: await readDrift(project, evidence),
    restores: selectRestores(project.db, project.location.worktree).filter(({ taskId }) => taskId === task.id),
    branchAccepted: options.acceptBranch ?? false,
    known: options.resume ? findKnown(project, options.resume) : null,
    previous: previous ? { ...withLiveStatus(project, previous), label: providerLabel(previous.provider) } : null,
    // A note holds for the whole of the session that it was given to.
    note: options.note || (previous?.status === 'running' && selectHandoffTo(project.db, previous.id)?.note) || null,
    tools: options.tools,
  };
}
