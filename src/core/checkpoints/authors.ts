import { type Milestone, selectMilestones } from '../../db/checkpoints.ts';
import { ALL_ROWS } from '../../db/connection.ts';
import { selectRestoreSteps, selectRestores } from '../../db/restores.ts';
import { selectSessions } from '../../db/sessions.ts';
import type { Author, Checkpoint } from '../../domain/checkpoint.ts';
import type { Session } from '../../domain/session.ts';
import { toReadablePath } from '../../git/raw-path.ts';
import type { Store } from '../../git/store.ts';
import { type RawChange, readRawChangesAlong } from '../../git/tree-diff.ts';
import type { Project } from '../project/project.ts';
import { requireCheckpoint } from './read.ts';

/** Where a comparison ends: at a checkpoint, or at the working tree. */
export type Until = { store: Store; tree: string; id?: number };

/** The time up to `tree` in which one author worked, perhaps after a restore. */
interface Span {
  author: Author;
  tree: string;
  restores: number[];
}

const THE_USER: Author = { kind: 'user' };

function keyOf(author: Author): string | number {
  return author.kind === 'session' ? author.sessionId : author.kind;
}

function authorOf(session: Pick<Session, 'id' | 'provider'> | undefined): Author {
  return session ? { kind: 'session', sessionId: session.id, provider: session.provider } : THE_USER;
}

/** Returns a function that says who was at work just before a checkpoint. Call it for each, the oldest first. */
function authorFinder(sessions: readonly Session[], first: Milestone): (milestone: Milestone) => Author {
  const byId = new Map(sessions.map((session, index) => [session.id, { session, earlier: sessions[index + 1] }]));
  const isOpen = ({ startedAt, endedAt, status }: Session, at: string): boolean =>
    startedAt <= at && (endedAt === null ? status !== 'adopted' : at <= endedAt);
  let open = sessions.find((session) => session.status !== 'lost' && isOpen(session, first.createdAt));
  return ({ kind, sessionId, createdAt }) => {
    const { session, earlier } = byId.get(sessionId ?? 0) ?? {};
    if (kind === 'start') {
      open = session;
      // An adopted agent took no checkpoints, so its work first shows when the next session starts.
      return authorOf(earlier?.status === 'adopted' ? earlier : undefined);
    }
    if (kind === 'exit' || kind === 'recovery' || kind === 'safety') open = undefined;
    if (session && (kind !== 'manual' || isOpen(session, createdAt))) return authorOf(session);
    return authorOf(open && isOpen(open, createdAt) ? open : undefined);
  };
}

/** Checkpoints in a row by one author make one span, so that thousands of turns cost one comparison. */
function findSpans(project: Project, from: Checkpoint, until: Until): Span[] {
  const { db } = project;
  const milestones = selectMilestones(db, from.worktree, from.id, until.id);
  // An import's files reach the worktree by a restore, whose safety checkpoint is from before them.
  if (from.kind === 'imported' && milestones[0]?.kind === 'safety') milestones.shift();
  const sessions = selectSessions(db, undefined, ALL_ROWS).filter(({ worktree }) => worktree === from.worktree);
  const findAuthor = authorFinder(sessions, from);
  const ends = milestones.map((milestone) => ({ ...milestone, author: findAuthor(milestone) }));
  if (until.id === undefined) {
    // One that died unseen counts too, as it will once its recovery checkpoint is taken.
    const open = sessions.find(({ status }) => status === 'running');
    const working = open ?? (sessions[0]?.status === 'adopted' ? sessions[0] : undefined);
    ends.push({ ...from, id: Number.POSITIVE_INFINITY, tree: until.tree, author: authorOf(working) });
  }
  const restores = selectRestores(db, from.worktree).filter(
    ({ safetyId, status }) => safetyId >= from.id && status !== 'abandoned',
  );
  const spans: Span[] = [];
  for (const { id, tree, author } of ends) {
    const earlier = restores.splice(0, restores.findLastIndex(({ safetyId }) => safetyId < id) + 1);
    const last = spans.at(-1);
    if (last && earlier.length === 0 && keyOf(last.author) === keyOf(author)) last.tree = tree;
    else spans.push({ author, tree, restores: earlier.map((restore) => restore.id) });
  }
  return spans;
}

/**
 * Who changed each file after a checkpoint, in the order that they first did. A change goes to whoever held the
 * worktree when it was made. Empty when the two ends are in different worktrees.
 */
export async function findAuthors(project: Project, from: Checkpoint, until: Until): Promise<Map<string, Author[]>> {
  const authors = new Map<string, Map<string | number, Author>>();
  const worktree = until.id === undefined ? project.location.worktree : requireCheckpoint(project, until.id).worktree;
  if (worktree !== from.worktree) return new Map();
  const credit = ({ path }: RawChange, author: Author): void => {
    authors.set(path, (authors.get(path) ?? new Map()).set(keyOf(author), author));
  };
  const spans = findSpans(project, from, until);
  const changes = await readRawChangesAlong(until.store, [from.tree, ...spans.map(({ tree }) => tree)]);
  for (const [index, { author, restores }] of spans.entries()) {
    const steps = restores.flatMap((id) => selectRestoreSteps(project.db, id));
    const restored = new Map(steps.map(({ path, after }) => [path, after?.hash]));
    for (const change of changes[index] ?? []) {
      if (restored.has(change.path)) credit(change, { kind: 'restore' });
      if (!restored.has(change.path) || restored.get(change.path) !== change.after?.split(' ')[1])
        credit(change, author);
    }
  }
  return new Map([...authors].map(([path, known]) => [toReadablePath(path), [...known.values()]]));
}
