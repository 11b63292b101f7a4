import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { deleteCheckpoints, selectCheckedTrees, selectPrunables, selectRestoreEnds } from '../../db/prune.ts';
import { chooseToPrune, DEFAULT_RETENTION, type Prunable, type Retention } from '../../domain/retention.ts';
import { listPendingTrees, withStoreAlone } from '../../git/store-lock.ts';
import { measureStore, packTrees, sweepIndexes, sweepObjects } from '../../git/sweep.ts';
import { listWorktrees } from '../../git/worktrees.ts';
import { now } from '../../system/clock.ts';
import { waitForLock } from '../../system/lock.ts';
import { parseInput } from '../input.ts';
import type { Project } from '../project/project.ts';
import { markTidied } from './tidy.ts';

/** With neither `keep` nor `olderThanMs`, the default retention applies. With one, the other sets no limit. */
export const pruneInput = z
  .object({
    keep: z.int().nonnegative(),
    olderThanMs: z.number().nonnegative(),
    manual: z.boolean(),
    /** From the plan that the user agreed to. No others are removed. */
    only: z.array(z.int()),
  })
  .partial();

export type PruneInput = z.input<typeof pruneInput>;

export interface PrunePlan {
  retention: Retention;
  /** Newest first. */
  removed: Prunable[];
  /** How many checkpoints stay. */
  kept: number;
  /** The store's size before the prune. */
  bytes: number;
}

export interface PruneOutcome extends PrunePlan {
  freedBytes: number;
  /** The file with the removed rows; null when there were none. */
  backup: string | null;
}

const BACKUPS_KEPT = 5;
/** Longer than anything that runs between taking a snapshot and recording it, such as a check. */
const PENDING_MS = 24 * 60 * 60 * 1000;
const RECENT_TREES = 20;

function choose({ db }: Project, input: PruneInput): Omit<PrunePlan, 'bytes'> & { all: Prunable[] } {
  const { keep, olderThanMs, manual = false, only } = parseInput(pruneInput, input);
  const limits =
    keep === undefined && olderThanMs === undefined
      ? DEFAULT_RETENTION
      : { keep: keep ?? 0, olderThanMs: olderThanMs ?? 0 };
  const retention = { ...limits, manual };
  const all = selectPrunables(db);
  const agreed = only && new Set(only);
  const removed = chooseToPrune(all, selectRestoreEnds(db), retention, now()).filter(
    ({ id }) => agreed?.has(id) ?? true,
  );
  return { retention, removed, kept: all.length - removed.length, all };
}

/** What `pruneCheckpoints` would remove now. Persists nothing. */
export function planPrune(project: Project, input: PruneInput = {}): PrunePlan {
  const { all, ...plan } = choose(project, input);
  return { ...plan, bytes: measureStore(project.storeDir) };
}

function neededTrees(project: Project, { all, removed }: Record<'all' | 'removed', Prunable[]>): string[] {
  const going = new Set(removed);
  return [
    ...new Set([...all.filter((one) => !going.has(one)).map(({ tree }) => tree), ...selectCheckedTrees(project.db)]),
  ];
}

/** Forgets the pending trees that have got their row, or never will, and returns the rest. */
function settlePending(storeDir: string, all: readonly Prunable[]): string[] {
  const recordedAt = new Map(all.toReversed().map(({ tree, createdAt }) => [tree, Date.parse(createdAt)]));
  return listPendingTrees(storeDir).flatMap(({ tree, storedAt, forget }) => {
    if (storedAt > (recordedAt.get(tree) ?? 0) && Date.now() - storedAt < PENDING_MS) return tree;
    forget();
    return [];
  });
}

function backUp({ stateDir }: Project, rows: object[]): string {
  const folder = join(stateDir, 'pruned');
  const file = join(folder, `${now().replaceAll(':', '-')}.json`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(file, JSON.stringify(rows), { mode: 0o600, flush: true });
  for (const old of readdirSync(folder).sort().slice(0, -BACKUPS_KEPT)) rmSync(join(folder, old));
  return file;
}

/**
 * Removes checkpoints and deletes what only they held. All that stays is in a new pack before any row goes, and the
 * rows are gone before any object does, so it may be killed at any point. Snapshots wait only for the last part.
 */
export async function pruneCheckpoints(project: Project, input: PruneInput = {}): Promise<PruneOutcome> {
  if (!existsSync(project.storeDir)) return { ...planPrune(project, input), freedBytes: 0, backup: null };
  project.createState();
  const { storeDir } = project;
  const lock = await waitForLock(join(storeDir, 'prune-lock'), 'exclusive');
  try {
    const bytes = measureStore(storeDir);
    markTidied(project);
    const main = await packTrees(storeDir, neededTrees(project, choose(project, input)));
    const outcome = await withStoreAlone(storeDir, async () => {
      const { trees, ...applied } = project.write((db) => {
        // Chosen again, since a restore may have come to need one.
        const { all, ...plan } = choose(project, input);
        const needed = [...neededTrees(project, { all, ...plan }), ...settlePending(storeDir, all)];
        const rows = deleteCheckpoints(
          db,
          plan.removed.map(({ id }) => id),
        );
        return { ...plan, trees: needed, backup: rows.length > 0 ? backUp(project, rows) : null };
      });
      const worktrees = [project.location, ...listWorktrees(project.location)].map(({ worktree }) => worktree);
      const packed = new Set(main.trees);
      const rest = [...trees, ...(await sweepIndexes(storeDir, worktrees))].filter((tree) => !packed.has(tree));
      const extra = rest.length > 0 ? [await packTrees(storeDir, rest, main.trees.slice(0, RECENT_TREES))] : [];
      sweepObjects(storeDir, [main, ...extra]);
      return applied;
    });
    return { ...outcome, bytes, freedBytes: Math.max(0, bytes - measureStore(storeDir)) };
  } finally {
    lock.release();
  }
}
