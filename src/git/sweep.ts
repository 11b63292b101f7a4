import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { systemCode } from '../domain/errors.ts';
import { syncFolder } from '../system/sync-folder.ts';
import { git, settingFlags, tryGit } from './command.ts';
import { savedSurvey } from './permissions.ts';
import { copyWithTime, savedIndex } from './private-index.ts';
import { storeEnv } from './store.ts';
import { findMissing } from './tree-diff.ts';

// Git only ever adds a pack here. The deleting is done by the process that holds the lock, and so ends if that is killed.

const PACK_SETTINGS = settingFlags(['core.fsync=all', 'pack.windowMemory=64m']);

export interface Pack {
  name: string;
  trees: string[];
}

/** Packs all that the trees hold, less what `held` do. */
export async function packTrees(
  storeDir: string,
  wanted: readonly string[],
  held: readonly string[] = [],
): Promise<Pack> {
  // What a damaged store has lost already must not keep it from ever being pruned.
  const missing = await findMissing(storeDir, wanted);
  const trees = wanted.filter((tree) => !missing.has(tree));
  const input = [...trees, ...held.map((tree) => `^${tree}`)].map((line) => `${line}\n`).join('');
  const flags = ['--quiet', '--revs', '--non-empty', '--delta-base-offset', '--missing=allow-any'];
  const folder = join(storeDir, 'objects/pack');
  mkdirSync(folder, { recursive: true });
  const args = [...PACK_SETTINGS, 'pack-objects', ...flags, join(folder, 'pack')];
  const { stdout } = await git(args, { env: storeEnv(storeDir), input });
  syncFolder(folder);
  return { name: `pack-${stdout.toString().trim()}`, trees };
}

function removeAll(folder: string, names: readonly string[]): void {
  for (const name of names) rmSync(join(folder, name), { recursive: true, force: true, maxRetries: 3 });
}

/**
 * Deletes the indexes of other worktrees than these, and what killed processes left. Returns the trees of the indexes
 * that stay, since the next snapshot takes their objects for granted. Nothing may be storing meanwhile.
 */
export async function sweepIndexes(storeDir: string, worktrees: readonly string[]): Promise<string[]> {
  const scratch = join(storeDir, 'scratch');
  const index = join(mkdtempSync(join(scratch, 'sweep-')), 'index');
  const options = { env: { ...storeEnv(storeDir), GIT_INDEX_FILE: index } };
  const trees: string[] = [];
  const shared: string[] = [];
  for (const worktree of readdirSync(join(storeDir, 'indexes'))) {
    const saved = savedIndex(storeDir, worktree);
    copyWithTime(saved, index);
    const [base, tree] = [
      await tryGit(['rev-parse', '--shared-index-path'], options),
      await tryGit(['write-tree'], options),
    ];
    if (worktrees.includes(worktree) && base.exitCode === 0 && tree.exitCode === 0) {
      trees.push(tree.stdout.toString().trim());
      shared.push(basename(base.stdout.toString().trim()));
    } else for (const file of [saved, savedSurvey(storeDir, worktree)]) rmSync(file, { force: true });
  }
  syncFolder(join(storeDir, 'indexes'));
  removeAll(
    storeDir,
    readdirSync(storeDir).filter((name) => name.startsWith('sharedindex') && !shared.includes(name)),
  );
  removeAll(scratch, readdirSync(scratch));
  return trees;
}

/** Deletes every object that is in none of the packs. Nothing may be storing meanwhile. */
export function sweepObjects(storeDir: string, packs: readonly Pack[]): void {
  const objects = join(storeDir, 'objects');
  const others = readdirSync(join(objects, 'pack')).filter(
    (file) => !packs.some(({ name }) => file.startsWith(`${name}.`)),
  );
  // Without its index, Git no longer looks into a pack.
  removeAll(join(objects, 'pack'), [...others.filter((file) => file.endsWith('.idx')), ...others]);
  removeAll(
    objects,
    readdirSync(objects).filter((name) => name !== 'pack'),
  );
}

/** The space that the store takes on disk. */
export function measureStore(storeDir: string): number {
  if (!existsSync(storeDir)) return 0;
  let bytes = 0;
  for (const name of readdirSync(storeDir)) {
    const stats = statSync(join(storeDir, name), { throwIfNoEntry: false });
    try {
      bytes += stats?.isDirectory() ? measureStore(join(storeDir, name)) : (stats?.blocks ?? 0) * 512;
    } catch (error) {
      // A snapshot's scratch folder comes and goes.
      if (systemCode(error) !== 'ENOENT') throw error;
    }
  }
  return bytes;
}
