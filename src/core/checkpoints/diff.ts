import type { Author, Checkpoint, SkippedPath } from '../../domain/checkpoint.ts';
import type { Diff, FileChange } from '../../domain/repo.ts';
import { withGlance } from '../../git/glance.ts';
import { readLineCounts, readTreeChanges, readTreeDiff } from '../../git/tree-diff.ts';
import type { Project } from '../project/project.ts';
import { providerLabel } from '../providers/label.ts';
import { findAuthors, type Until } from './authors.ts';
import { requireStored } from './compare.ts';
import { findLeftOutNow, findLeftOutThen, type LeftOutReason } from './left-out.ts';
import { requireCheckpoint } from './read.ts';
import { selectPaths } from './selection.ts';

export interface DiffInput {
  from: number;
  /** Absent for the working tree as it is now. */
  to?: number;
  /** Files or folders, from the worktree's root. */
  paths?: string[];
  /** Leaves out the patch. */
  stat?: boolean;
}

export interface AuthoredChange extends FileChange {
  /** Null for a binary file. */
  lines: { added: number; removed: number } | null;
  /** In the order that they first changed it. Empty when baton cannot tell, as between two worktrees. */
  authors: Author[];
  /** For a `deleted` file that only left the snapshot. It then has no lines, authors or patch. */
  leftOut?: LeftOutReason;
}

export interface CheckpointDiff {
  from: Checkpoint;
  /** Null for the working tree. */
  to: Checkpoint | null;
  changes: AuthoredChange[];
  /** Null with `stat`. */
  patch: Diff | null;
}

/** "Claude Code, you, a restore". */
export function describeAuthors(authors: readonly Author[]): string {
  const names = authors.map((author) =>
    author.kind === 'session' ? providerLabel(author.provider) : author.kind === 'user' ? 'you' : 'a restore',
  );
  return [...new Set(names)].join(', ') || 'unknown';
}

/** Who made a change, or why it is none of anybody's. */
export function describeCause({ authors, leftOut }: AuthoredChange): string {
  return leftOut ? `not held: ${leftOut}` : describeAuthors(authors);
}

function withoutFiles(patch: Diff, paths: readonly string[]): Diff {
  if (paths.length === 0) return patch;
  const headers = new Set(paths.map((path) => `diff --git a/${path} b/${path}`));
  const parts = patch.text.split(/(?<=\n)(?=diff --git )/);
  return { ...patch, text: parts.filter((part) => !headers.has(part.slice(0, part.indexOf('\n')))).join('') };
}

/** What changed between two checkpoints, or since one, and who changed it. Persists nothing. */
export async function diffCheckpoints(project: Project, input: DiffInput): Promise<CheckpointDiff> {
  const from = requireCheckpoint(project, input.from);
  const to = input.to === undefined ? null : requireCheckpoint(project, input.to);
  const paths = selectPaths(input.paths) ?? [];

  async function compare(until: Until, skipped: SkippedPath[] = []): Promise<CheckpointDiff> {
    const { store, tree } = until;
    const [files, counts, patch, authors] = await Promise.all([
      readTreeChanges(store, from.tree, tree, paths),
      readLineCounts(store, from.tree, tree, paths),
      input.stat ? null : readTreeDiff(store, from.tree, tree, paths),
      to && to.id < from.id ? findAuthors(project, to, { store, ...from }) : findAuthors(project, from, until),
    ]);
    const gone = files.flatMap(({ kind, path }) => (kind === 'deleted' ? path : []));
    const reasons = to
      ? await findLeftOutThen(project, from, to, gone)
      : findLeftOutNow(project.location.root, skipped, gone);
    const changes = files.map((change): AuthoredChange => {
      const leftOut = reasons.get(change.path);
      if (leftOut) return { ...change, lines: null, authors: [], leftOut };
      return { ...change, lines: counts.get(change.path) ?? null, authors: authors.get(change.path) ?? [] };
    });
    return { from, to, changes, patch: patch && withoutFiles(patch, [...reasons.keys()]) };
  }

  try {
    if (to) return await compare({ store: project.storeDir, tree: to.tree, id: to.id });
    return await withGlance(project.location, project.storeDir, (glance) =>
      compare({ store: glance, tree: glance.tree }, glance.skipped),
    );
  } catch (error) {
    await requireStored(project, to ? [from, to] : [from]);
    throw error;
  }
}
