import { selectCheckpoints } from '../../db/checkpoints.ts';
import { selectRestoreSteps, selectRestores } from '../../db/restores.ts';
import { LINK_MODE, type RestoreStep } from '../../domain/restore.ts';
import {
  findIgnored,
  isIgnoreFile,
  listIgnored,
  readIgnoreRules,
  readTrackedIgnoreFiles,
} from '../../git/ignore-rules.ts';
import { foldersOf } from '../../git/live-files.ts';
import type { RawPath } from '../../git/raw-path.ts';
import { findMissing } from '../../git/tree-diff.ts';
import { readVerified } from '../../git/verified-blobs.ts';
import type { Project } from '../project/project.ts';
import { findSpared } from './spared.ts';
import { findTarget, type Target } from './target.ts';

/** The files that are ignored now, and will not be after these steps. */
export async function findExposed({ location, storeDir }: Project, steps: readonly RestoreStep[]): Promise<RawPath[]> {
  const changed = steps.filter(({ path }) => isIgnoreFile(path));
  if (changed.length === 0) return [];
  const [ignored, rules, tracked] = await Promise.all([
    listIgnored(location, storeDir),
    readIgnoreRules(location, storeDir),
    readTrackedIgnoreFiles(location),
  ]);
  const touched = new Set(steps.map(({ path }) => path));
  const candidates = ignored.filter((path) => !touched.has(path));
  if (candidates.length === 0) return [];
  const files = [...rules.files, ...tracked].filter(
    ([path]) => ![path, ...foldersOf(path)].some((part) => touched.has(part)),
  );
  const written = changed.flatMap(({ path, after }) =>
    after && after.mode !== LINK_MODE ? { path, hash: after.hash } : [],
  );
  for await (const batch of readVerified(storeDir, written)) {
    for (const [{ path }, content] of batch) files.push([path, content.toString('latin1')]);
  }
  const still = await findIgnored({ ...rules, files }, candidates);
  return candidates.filter((path) => !still.has(path));
}

/** Those of the paths that were ignored until an earlier restore of this checkpoint, which therefore left them. */
export async function findExposedEarlier(
  project: Project,
  target: Target,
  paths: readonly RawPath[],
): Promise<RawPath[]> {
  if (paths.length === 0) return [];
  const { db, location, storeDir } = project;
  const exposed: RawPath[] = [];
  for (const { id, checkpointId, safetyId, status } of selectRestores(db, location.worktree)) {
    if (checkpointId !== target.checkpoint.id || status !== 'done') continue;
    // A restore has no steps once its safety checkpoint is pruned.
    if (!selectRestoreSteps(db, id).some(({ path }) => isIgnoreFile(path))) continue;
    const [safety] = selectCheckpoints(db, { id: safetyId }, 1);
    if (!safety || (await findMissing(storeDir, [safety.tree])).size > 0) continue;
    const before = await findTarget(project, { id: safetyId });
    const held = await before.entries();
    for (const [path, reason] of await findSpared(project, before, paths)) {
      if (reason === 'ignored then' && !held.has(path)) exposed.push(path);
    }
  }
  return exposed;
}
