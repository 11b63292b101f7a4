import type { IgnoreRules } from '../../domain/checkpoint.ts';
import type { KeptPath } from '../../domain/restore.ts';
import { findIgnored, isIgnoreFile, readIgnoreRules } from '../../git/ignore-rules.ts';
import { type RawPath, toReadablePath } from '../../git/raw-path.ts';
import { readVerified } from '../../git/verified-blobs.ts';
import { isWithin } from '../checkpoints/selection.ts';
import type { Project } from '../project/project.ts';
import type { Target } from './target.ts';

/** A checkpoint without metadata has only its own .gitignore files, and today's rules stand in for the rest. */
async function rulesOf({ location, storeDir }: Project, target: Target): Promise<IgnoreRules> {
  const rules = target.metadata?.ignoreRules ?? (await readIgnoreRules(location, storeDir));
  const held = [...(await target.entries())].flatMap(([path, entry]) =>
    // Git does not follow a .gitignore that is a link.
    isIgnoreFile(path) && entry.startsWith('100') ? { path, hash: entry.slice(entry.indexOf(' ') + 1) } : [],
  );
  const files = [...rules.files];
  for await (const batch of readVerified(storeDir, held)) {
    for (const [{ path }, content] of batch) files.push([path, content.toString('latin1')]);
  }
  return { ...rules, files };
}

/** Of files that the checkpoint lacks, those that it would lack even if they had been there, and why. */
export async function findSpared(
  project: Project,
  target: Target,
  paths: readonly RawPath[],
): Promise<Map<RawPath, KeptPath['reason']>> {
  const spared = new Map<RawPath, KeptPath['reason']>();
  if (paths.length === 0) return spared;
  const ignored = await findIgnored(await rulesOf(project, target), paths);
  for (const path of paths) {
    const readable = toReadablePath(path);
    if (target.checkpoint.skipped.some((skipped) => isWithin(readable, skipped.path))) spared.set(path, 'skipped then');
    else if (ignored.has(path)) spared.set(path, 'ignored then');
  }
  return spared;
}
