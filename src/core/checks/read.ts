import { selectChecksOfTree, selectLatestChecks, selectNestedStates } from '../../db/checks.ts';
import { type Check, changedRepositories, type JudgedCheck } from '../../domain/check.ts';
import type { Task } from '../../domain/task.ts';
import type { Project } from '../project/project.ts';

async function judge(project: Project, latest: Check[]): Promise<JudgedCheck[]> {
  const { changesSince } = await import('../checkpoints/compare.ts');
  const { readNestedStates } = await import('../../git/nested.ts');
  const { tree, skipped, changes } = await changesSince(project, [...new Set(latest.map((check) => check.tree))]);
  const nested = await readNestedStates(project.location.root, skipped);
  const ofThisTree = selectChecksOfTree(project.db, project.location.worktree, tree, nested);
  return latest.map((check): JudgedCheck => {
    // After a restore, an earlier run may be the one that saw these very files.
    const fresh = ofThisTree.find(({ name }) => name === check.name);
    if (fresh) return { ...fresh, freshness: 'fresh', changed: [] };
    if (check.voidedBy) return { ...check, freshness: 'void', changed: check.voidedBy };
    const files = changes.get(check.tree)?.map(({ path }) => path);
    const repositories = changedRepositories(selectNestedStates(project.db, check.id), nested);
    return { ...check, freshness: 'stale', changed: files ? [...files, ...repositories] : null };
  });
}

/** Each check's result for the worktree as it is now. Stores nothing. */
export async function readChecks(project: Project, task?: Pick<Task, 'createdAt'> | null): Promise<JudgedCheck[]> {
  const latest = selectLatestChecks(project.db, project.location.worktree);
  if (latest.length === 0) return [];
  const checks = await judge(project, latest).catch(() =>
    latest.map((check): JudgedCheck => ({ ...check, freshness: 'unknown', changed: null })),
  );
  // A result from before the task is of interest only while it is fresh.
  const since = task?.createdAt ?? '';
  return checks.filter(({ freshness, endedAt }) => freshness === 'fresh' || endedAt >= since);
}
