import type { Checkpoint, Snapshot } from '../../domain/checkpoint.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Diff, FileChange } from '../../domain/repo.ts';
import { withGlance } from '../../git/glance.ts';
import { findMissing, readTreeChanges, readTreeDiff } from '../../git/tree-diff.ts';
import type { Project } from '../project/project.ts';

type End = Pick<Checkpoint, 'tree'> | null | undefined;

/** Empty when either end is missing. */
export async function changesBetween(project: Project, from: End, to: End): Promise<FileChange[]> {
  return from && to && from.tree !== to.tree ? readTreeChanges(project.storeDir, from.tree, to.tree) : [];
}

export async function diffBetween(project: Project, from: End, to: End): Promise<Diff> {
  if (!from || !to || from.tree === to.tree) return { text: '', truncated: false };
  return readTreeDiff(project.storeDir, from.tree, to.tree);
}

/**
 * The hash that a snapshot would have now, and what differs from each of `trees`: null for one that the store no
 * longer holds. Persists nothing.
 */
export function changesSince(
  project: Project,
  trees: string[],
): Promise<Snapshot & { changes: Map<string, FileChange[] | null> }> {
  return withGlance(project.location, project.storeDir, async (glance) => {
    const since = async (tree: string): Promise<[string, FileChange[] | null]> => {
      try {
        return [tree, await readTreeChanges(glance, tree, glance.tree)];
      } catch (error) {
        if ((await findMissing(glance, [tree])).size === 0) throw error;
        return [tree, null];
      }
    };
    return {
      tree: glance.tree,
      skipped: glance.skipped,
      changes: new Map(await Promise.all([...new Set(trees)].map(since))),
    };
  });
}

export async function requireStored(project: Project, checkpoints: readonly Checkpoint[]): Promise<void> {
  const missing = await findMissing(
    project.storeDir,
    checkpoints.map(({ tree }) => tree),
  );
  const lost = checkpoints.find(({ tree }) => missing.has(tree));
  if (!lost) return;
  throw new BatonError(
    'damaged_state',
    `The snapshot store has lost the files of checkpoint ${lost.id}.`,
    'Run `baton doctor`.',
  );
}
