import type { Checkpoint, SkippedPath } from '../../domain/checkpoint.ts';
import { pathInspector } from '../../git/inspect-path.ts';
import { toRawPath, toReadablePath } from '../../git/raw-path.ts';
import type { Project } from '../project/project.ts';
import { findSpared } from '../restore/spared.ts';
import { findTarget } from '../restore/target.ts';
import { isWithin } from './selection.ts';

/** Why a snapshot lacks a file that nobody is known to have deleted. */
export type LeftOutReason = SkippedPath['reason'] | 'ignored';

function skippedReason(skipped: readonly SkippedPath[], path: string): LeftOutReason | undefined {
  return skipped.find((one) => isWithin(path, one.path))?.reason;
}

/** Of the paths that a snapshot of the working tree lacks, those that are still on disk. */
export function findLeftOutNow(
  root: string,
  skipped: readonly SkippedPath[],
  paths: readonly string[],
): Map<string, LeftOutReason> {
  const inspect = pathInspector(root);
  const found = new Map<string, LeftOutReason>();
  for (const path of paths) {
    const { state } = inspect(toRawPath(path));
    if (state === 'storable' || state === 'skipped') found.set(path, skippedReason(skipped, path) ?? 'ignored');
  }
  return found;
}

/** Of the paths that `from` holds and `to` lacks, those that `to` would lack even if they were there. */
export async function findLeftOutThen(
  project: Project,
  from: Checkpoint,
  to: Checkpoint,
  paths: readonly string[],
): Promise<Map<string, LeftOutReason>> {
  if (paths.length === 0) return new Map();
  const spared = [
    ...(await findSpared(project, await findTarget(project, { id: to.id }), paths.map(toRawPath))).keys(),
  ];
  // A file that was held in spite of the rules is tracked, so they do not explain its absence.
  const tracked = await findSpared(project, await findTarget(project, { id: from.id }), spared);
  const found = new Map<string, LeftOutReason>();
  for (const raw of spared) {
    const path = toReadablePath(raw);
    const reason = skippedReason(to.skipped, path) ?? (tracked.has(raw) ? undefined : 'ignored');
    if (reason) found.set(path, reason);
  }
  return found;
}
