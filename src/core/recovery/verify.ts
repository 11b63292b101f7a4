import { existsSync } from 'node:fs';
import { selectCheckpointTrees } from '../../db/checkpoint-trees.ts';
import { findDamage } from '../../db/connection.ts';
import { asBatonError } from '../../domain/errors.ts';
import { tryGit } from '../../git/command.ts';
import { findCorruptFiles } from '../../git/object-checksums.ts';
import { stampObjectFiles } from '../../git/object-files.ts';
import { storeEnv } from '../../git/store.ts';
import { findTreeDamage } from '../../git/tree-damage.ts';
import type { Project } from '../project/project.ts';

export interface VerifyOptions {
  /** Called very often. */
  onProgress?: (what: 'stored files' | 'objects', checked: number) => void;
}

export interface StoreReport {
  /** How many checkpoints were read in full. */
  checkpoints: number;
  /** The ids of those that cannot be restored in full. */
  affected: number[];
  /** Files in the store that fail their checksums, whether or not a checkpoint needs them. */
  corruptFiles: string[];
}

/** Throws what is no damage, such as a newer schema. */
export function verifyDatabase(project: Project): string[] {
  try {
    return findDamage(project.db);
  } catch (error) {
    const { code, message } = asBatonError(error);
    if (code !== 'damaged_state') throw error;
    return [message];
  }
}

/** Reads every checkpoint's files against their hashes. It changes nothing. */
export async function verifyStore(project: Project, { onProgress }: VerifyOptions = {}): Promise<StoreReport> {
  const { storeDir } = project;
  const all = selectCheckpointTrees(project.db);
  const names = [...stampObjectFiles(storeDir).keys()];
  const corruptFiles = await findCorruptFiles(storeDir, names, (count) => onProgress?.('stored files', count));
  if (all.length === 0) return { checkpoints: 0, affected: [], corruptFiles };
  const trees = all.map(({ tree }) => tree);
  const opens = existsSync(storeDir) && (await tryGit(['rev-parse'], { env: storeEnv(storeDir) })).exitCode === 0;
  const affected = opens
    ? (await findTreeDamage(storeDir, trees, (count) => onProgress?.('objects', count))).affected
    : new Set(trees);
  // Read again, since what a prune has removed meanwhile is no loss.
  const damaged = selectCheckpointTrees(project.db).filter(({ tree }) => affected.has(tree));
  return { checkpoints: all.length, affected: damaged.map(({ id }) => id), corruptFiles };
}
