import { BatonError } from '../../domain/errors.ts';
import type { KeptPath, RestoreStep } from '../../domain/restore.ts';
import { hasContent, readLiveFile, statLive, walkTo } from '../../git/live-files.ts';
import { type RawPath, toReadablePath } from '../../git/raw-path.ts';
import { isSelected, isWithin } from '../checkpoints/selection.ts';
import type { Project } from '../project/project.ts';
import { findDifferences, type Live } from './differences.ts';
import { findExposed, findExposedEarlier } from './exposed.ts';
import { foldName, isSameFile, obstacleFinder } from './obstacles.ts';
import { findSpared } from './spared.ts';
import type { Target } from './target.ts';

export interface Steps {
  steps: RestoreStep[];
  kept: KeptPath[];
  /** The steps whose file the live snapshot ignores. The safety checkpoint must be given it. */
  unheld: RestoreStep[];
  /** The files that the steps stop ignoring. */
  exposed: RawPath[];
}

const UNSAFE_PATH = /(^|\/)(\.{0,2}|\.git)(\/|$)/i;

/**
 * A restore may write a file that the rules then in force ignore. Its undo must take that back, which is safe for as
 * long as the file is just as the restore left it.
 */
function findUnheld(root: string, target: Target, differences: Map<RawPath, RestoreStep>): RestoreStep[] {
  const unheld: RestoreStep[] = [];
  for (const { path, before, after } of target.undone?.steps ?? []) {
    const difference = differences.get(path);
    const isHeld = difference ? difference.before !== null : before !== null;
    if (after === null || isHeld) continue;
    const live = readLiveFile(root, path);
    if (live !== 'other' && hasContent(live, after)) unheld.push({ path, before: live, after: before });
  }
  return unheld;
}

async function requireKnownPaths(target: Target, differences: readonly RestoreStep[]): Promise<void> {
  const differing = differences.map(({ path }) => toReadablePath(path));
  for (const named of target.paths ?? []) {
    if (differing.some((path) => isWithin(path, named))) continue;
    if ([...(await target.entries()).keys()].some((path) => isWithin(toReadablePath(path), named))) continue;
    const { id } = target.checkpoint;
    const hint = `Ignored and skipped files are in no checkpoint. \`baton checkpoint diff ${id} --stat\` lists what differs.`;
    throw new BatonError('not_found', `Checkpoint ${id} holds nothing at ${named}.`, hint);
  }
}

/** Where case is ignored, a snapshot can hold one file under two names. Deleting either would delete both. */
async function findAliases(root: string, target: Target, gone: RawPath[], changed: Set<RawPath>): Promise<RawPath[]> {
  if (gone.length === 0) return [];
  const byFold = new Map(gone.map((path) => [foldName(path), path]));
  return [...(await target.entries()).keys()].flatMap((path) => {
    const alias = byFold.get(foldName(path));
    if (alias === undefined || changed.has(path) || !walkTo(root, path).whole) return [];
    return isSameFile(statLive(root, path), statLive(root, alias)) ? alias : [];
  });
}

/** Decides what a restore changes and what it keeps. It only reads. */
export async function planSteps(project: Project, target: Target, live: Live): Promise<Steps> {
  const { root } = project.location;
  const differences = new Map((await findDifferences(live, target)).map((step) => [step.path, step]));
  const unheld = findUnheld(root, target, differences);
  for (const step of unheld) differences.set(step.path, step);
  const all = [...differences.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  await requireKnownPaths(target, all);
  const chosen = all.filter(({ path }) => isSelected(toReadablePath(path), target.paths));

  const created = new Map(target.undone?.steps.map(({ path, after }) => [path, after]));
  const gone = chosen.filter(({ after }) => after === null);
  const foreign = gone.filter(({ path, before }) => !hasContent(before, created.get(path) ?? null));
  const spared = await findSpared(project, target, pathsOf(foreign));
  const unspared = pathsOf(foreign).filter((path) => !spared.has(path));
  for (const path of await findExposedEarlier(project, target, unspared)) spared.set(path, 'exposed');
  const deleted = new Set(pathsOf(gone).filter((path) => !spared.has(path)));
  for (const alias of await findAliases(root, target, [...deleted], new Set(differences.keys()))) deleted.delete(alias);
  const kept = [...spared].map(([path, reason]): KeptPath => ({ path: toReadablePath(path), reason }));

  const findObstacle = obstacleFinder(root, deleted, new Set(pathsOf(all.filter(({ before }) => before !== null))));
  const steps = chosen.filter(({ path, before, after }) => {
    if (after === null) return deleted.has(path);
    if (before !== null) return true;
    const obstacle = UNSAFE_PATH.test(path) ? ({ path, reason: 'unsupported' } as const) : findObstacle(path);
    if (!obstacle) return true;
    // An ignored file may be just as the checkpoint has it.
    if (obstacle.reason === 'unsupported' || !hasContent(readLiveFile(root, path), after)) {
      kept.push({ path: toReadablePath(obstacle.path), reason: obstacle.reason, blocks: toReadablePath(path) });
    }
    return false;
  });
  const taken = new Set(steps);
  return { steps, kept, unheld: unheld.filter((step) => taken.has(step)), exposed: await findExposed(project, steps) };
}

function pathsOf(steps: readonly RestoreStep[]): RawPath[] {
  return steps.map(({ path }) => path);
}
