import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { selectCheckpoints } from '../../db/checkpoints.ts';
import type { BriefFacts } from '../../domain/brief/facts.ts';
import { relativePath } from '../../domain/brief/work-sections.ts';
import type { Drift } from '../../domain/drift.ts';
import { BatonError } from '../../domain/errors.ts';
import { foldJournal } from '../../domain/journal.ts';
import { eventsOf, type Turn } from '../../domain/recall/turns.ts';
import type { CommitsSince, RepoStatus } from '../../domain/repo.ts';
import type { Task } from '../../domain/task.ts';
import { hasCommit, readCommitsSince } from '../../git/commits.ts';
import type { Project } from '../project/project.ts';

type Evidence = Pick<BriefFacts, 'task' | 'journal' | 'worktree' | 'logs' | 'root'>;

/** The last Git state that baton saw the task in. */
interface Anchor {
  at: string;
  head: string | null;
  branch: string | null;
}

const RECENT_TURNS = 30;
const CHANGES_BRANCH = /\bgit (?:checkout|switch|branch -[mM])\b/;
const REMOVES = /\b(?:rm|mv|unlink)\b/;

function findAnchor(project: Project, task: Task, turns: readonly Turn[]): Anchor {
  const [checkpoint] = selectCheckpoints(project.db, { taskId: task.id }, 1);
  if (checkpoint) return { at: checkpoint.createdAt, head: checkpoint.head, branch: checkpoint.branch };
  // An adopted task began with its conversation.
  const began = [task.createdAt, turns[0]?.at].filter(Boolean).sort()[0] as string;
  return { at: began, head: task.baseCommit, branch: task.branch };
}

function commandsOf(turns: readonly Turn[]): string[] {
  return turns.flatMap((turn) => eventsOf(turn, 'run').map(({ command }) => command));
}

/** `later` holds the turns after the anchor. Not every provider logs a change of branch, but all log the command. */
function branchDrift(anchor: Anchor, later: readonly Turn[], { branch: is, operation }: RepoStatus): Drift['branch'] {
  // A rebase or a bisect detaches HEAD without anyone having left the branch.
  if (is === null && operation) return undefined;
  const logged = later.at(-1)?.transcript.branch;
  const was = logged && logged !== 'HEAD' ? logged : anchor.branch;
  const lastChange = commandsOf(later).findLast((command) => CHANGES_BRANCH.test(command));
  return was === null || was === is || (is !== null && lastChange?.split(/[\s'";]/).includes(is))
    ? undefined
    : { was, is };
}

function missingFiles({ root, journal, logs, worktree }: Evidence): string[] {
  const recent = logs.turns.slice(-RECENT_TURNS);
  const removals = commandsOf(recent).filter((command) => REMOVES.test(command));
  const edited = recent
    .flatMap((turn) => eventsOf(turn, 'edit').map(({ path }) => relativePath({ root }, path)))
    .filter((path) => !path.startsWith('/') && !removals.some((command) => command.includes(basename(path))));
  const exists = (path: string): boolean => existsSync(resolve(root, path));
  // An entry may say why, after the path.
  const named = foldJournal(journal).files.flatMap(({ text }) => (exists(text.split(/:?\s/, 1)[0] ?? '') ? [] : text));
  const renamed =
    worktree.kind === 'git' ? [...worktree.status.changes, ...worktree.since.changes].map(({ from }) => from) : [];
  return [...new Set([...named, ...edited])].filter((path) => !exists(path) && !renamed.includes(path));
}

async function refuseOtherRepository({ location }: Project, task: Task, anchor: Anchor): Promise<void> {
  const recorded = [anchor.head, task.baseCommit].filter((hash) => hash !== null);
  if ((await Promise.all(recorded.map((hash) => hasCommit(location, hash)))).includes(true)) return;
  throw new BatonError(
    'other_repository',
    `Task ${task.id} comes from another repository: none of its commits is in this one.`,
    'Start a new task. If you replaced the history on purpose, `baton checkpoint create` ties the task to it.',
  );
}

/** Compares the worktree with where the task was last worked on. Refuses a task of another repository. */
export async function readDrift(project: Project, evidence: Evidence): Promise<Drift> {
  const { task, worktree, logs } = evidence;
  const anchor = findAnchor(project, task, logs.turns);
  const endOf = (turn: Turn): string => turn.events.at(-1)?.at ?? turn.at;
  const later = logs.turns.filter((turn) => endOf(turn) >= anchor.at);
  const lastTurn = later.at(-1);
  const lastActive = lastTurn ? endOf(lastTurn) : anchor.at;
  const drift: Drift = { lastActive, commits: 0, missing: missingFiles(evidence) };
  if (worktree.kind !== 'git') return drift;

  const { status } = worktree;
  let since: CommitsSince | undefined;
  if (anchor.head === task.baseCommit) since = worktree.since;
  else if (anchor.head !== status.head) since = await readCommitsSince(project.location, anchor.head, 200);
  if (since?.diverged) await refuseOtherRepository(project, task, anchor);
  const branch = branchDrift(anchor, later, status);
  // A log does not say where HEAD stood, so after one only the time tells whose a commit is.
  const commits = lastTurn ? since?.commits.filter(({ committedAt }) => committedAt > lastActive).length : since?.total;
  const rewrittenFrom = since?.diverged && !branch ? (anchor.head ?? undefined) : undefined;
  return { ...drift, branch, commits: commits ?? 0, rewrittenFrom };
}
