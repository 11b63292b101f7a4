import { createHash } from 'node:crypto';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import { type FileChange, shortHash } from '../../domain/repo.ts';
import { describeFiles, type NamedFiles, nameFiles, type RestorePlan, type RestoreStep } from '../../domain/restore.ts';
import { withGlance } from '../../git/glance.ts';
import { toReadablePath } from '../../git/raw-path.ts';
import { readHead } from '../../git/status.ts';
import type { Project } from '../project/project.ts';
import { refuseInterruptedRestore } from './interrupted.ts';
import { planSteps, type Steps } from './steps.ts';
import { findTarget, type RestoreInput, type Target } from './target.ts';

type Place = Pick<Checkpoint, 'worktree' | 'branch' | 'head'>;

function describeHead({ branch, head }: Place): string {
  return `${branch ?? 'a detached HEAD'} ${head ? `at ${shortHash(head)}` : 'before its first commit'}`;
}

function warningsOf(then: Checkpoint, now: Place): string[] {
  const moved = then.head !== now.head || (then.branch !== now.branch && then.head !== null);
  const was = then.branch === null && then.head === null ? 'before this was a repository' : `on ${describeHead(then)}`;
  return [
    then.kind === 'imported' && 'It was imported from another machine.',
    then.worktree !== now.worktree && `It was taken in another worktree (${then.worktree}).`,
    moved &&
      `It was taken ${was}, and you are on ${describeHead(now)}. HEAD stays, so what was committed in between will show as uncommitted changes.`,
  ].filter((warning) => typeof warning === 'string');
}

export function changeOf({ path, before, after }: RestoreStep): FileChange {
  return { path: toReadablePath(path), kind: before === null ? 'added' : after === null ? 'deleted' : 'modified' };
}

/** What restoring a safety checkpoint changes beyond the files of the restore that it was taken for. */
export function findOthers({ undone }: Target, steps: readonly RestoreStep[]): NamedFiles | undefined {
  if (!undone) return undefined;
  const own = new Set(undone.steps.map(({ path }) => path));
  const others = steps.flatMap(({ path }) => (own.has(path) ? [] : toReadablePath(path)));
  return others.length > 0 ? nameFiles(others) : undefined;
}

export function describePlan(target: Target, { steps, kept, exposed }: Steps, place: Place): RestorePlan {
  const { checkpoint, paths } = target;
  const warnings = warningsOf(checkpoint, place);
  const others = findOthers(target, steps);
  if (others)
    warnings.push(`This does more than undo a restore: it also discards later changes to ${describeFiles(others)}.`);
  if (exposed.length > 0) {
    const files = describeFiles(nameFiles(exposed.map(toReadablePath)));
    warnings.push(`It changes the ignore rules. No longer ignored, and left in place: ${files}.`);
  }
  const digest = createHash('sha256').update(JSON.stringify(steps)).digest('hex');
  return { checkpoint, paths, changes: steps.map(changeOf), kept, warnings, digest };
}

/** What `restoreCheckpoint` would do now. Persists nothing. */
export async function planRestore(project: Project, input: RestoreInput): Promise<RestorePlan> {
  const { location, storeDir } = project;
  const target = await findTarget(project, input);
  refuseInterruptedRestore(project);
  const [steps, head] = await Promise.all([
    withGlance(location, storeDir, (glance) =>
      planSteps(project, target, { store: glance, tree: glance.tree, permissions: glance.readPermissions() }),
    ),
    readHead(location),
  ]);
  return describePlan(target, steps, { worktree: location.worktree, ...head });
}
