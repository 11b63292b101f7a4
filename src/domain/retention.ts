import type { Checkpoint, CheckpointKind } from './checkpoint.ts';

export type Prunable = Pick<Checkpoint, 'id' | 'taskId' | 'sessionId' | 'worktree' | 'kind' | 'tree' | 'createdAt'>;

/** A checkpoint goes when it is both older than `olderThanMs` and not among its worktree's newest `keep`. */
export interface Retention {
  keep: number;
  olderThanMs: number;
  /** Also removes those that the user asked for. */
  manual: boolean;
}

export const DEFAULT_RETENTION: Retention = { keep: 100, olderThanMs: 7 * 24 * 60 * 60 * 1000, manual: false };

/** A safety checkpoint may hold the only copy of what a restore replaced. */
const ASKED_FOR: readonly CheckpointKind[] = ['manual', 'safety', 'imported'];

/** The first and last of each session and of each task's work in a worktree: diffs and briefs compare these. */
function findEnds(checkpoints: readonly Prunable[]): Set<number> {
  const ends = new Map<string, [number, number]>();
  for (const { id, sessionId, taskId, worktree } of checkpoints) {
    for (const key of [`${taskId} ${worktree}`, ...(sessionId === null ? [] : [`${sessionId}`])]) {
      ends.set(key, [ends.get(key)?.[0] ?? id, id]);
    }
  }
  return new Set([...ends.values()].flat());
}

/** `checkpoints` and `restores` are newest first. */
export function chooseToPrune(
  checkpoints: readonly Prunable[],
  restores: readonly { checkpointId: number; safetyId: number; status: string }[],
  { keep, olderThanMs, manual }: Retention,
  now: string,
): Prunable[] {
  const ends = findEnds(checkpoints);
  const seen = new Map<string, number>();
  const chosen = new Map<number, Prunable>();
  for (const checkpoint of checkpoints) {
    const { id, kind, worktree, createdAt } = checkpoint;
    if (!manual && ASKED_FOR.includes(kind)) continue;
    const place = (seen.get(worktree) ?? 0) + 1;
    seen.set(worktree, place);
    if (place > keep && !ends.has(id) && Date.parse(now) - Date.parse(createdAt) >= olderThanMs)
      chosen.set(id, checkpoint);
  }
  const present = new Set(checkpoints.map(({ id }) => id));
  for (const { checkpointId, safetyId, status } of restores) {
    if (status === 'open') chosen.delete(safetyId);
    // An undo needs both ends of its restore.
    if (present.has(safetyId) && !chosen.has(safetyId)) chosen.delete(checkpointId);
  }
  return [...chosen.values()];
}
