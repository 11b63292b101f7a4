import type { Checkpoint } from '../../domain/checkpoint.ts';
import type { Diff, FileChange } from '../../domain/repo.ts';
import { readTreeChanges, readTreeDiff } from '../../git/tree-diff.ts';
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
