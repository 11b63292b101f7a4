import { git } from './command.ts';
import { DURABLY } from './quarantine.ts';
import { type RawPath, toReadablePath } from './raw-path.ts';
import { readObjects } from './read-objects.ts';
import { storeEnv } from './store.ts';

export interface TreeDamage {
  /** The objects that are missing or corrupt. */
  lost: Set<string>;
  /** Those, and every tree above one. */
  affected: Set<string>;
}

const HASH_BYTES = 20;

/** An entry is a mode, a name, a NUL and a hash. */
function* childrenOf(tree: Buffer): Generator<string> {
  for (let start = 0; start < tree.length; ) {
    const hash = tree.indexOf(0, start) + 1;
    start = hash + HASH_BYTES;
    yield tree.toString('hex', hash, start);
  }
}

/** Reads everything that the trees hold, each object once however many share it. */
export async function findTreeDamage(
  storeDir: string,
  trees: readonly string[],
  onChecked?: (count: number) => void,
): Promise<TreeDamage> {
  const parents = new Map<string, string[]>(trees.map((tree) => [tree, []]));
  const lost = new Set<string>();
  let count = 0;
  for (let level = [...parents.keys()]; level.length > 0; ) {
    const next: string[] = [];
    for await (const { hash, sound, tree } of readObjects(storeEnv(storeDir), level)) {
      if (!sound) lost.add(hash);
      for (const child of tree ? childrenOf(tree) : []) {
        if (parents.get(child)?.push(hash)) continue;
        parents.set(child, [hash]);
        next.push(child);
      }
      onChecked?.(++count);
    }
    level = next;
  }
  const affected = new Set(lost);
  for (const hash of affected) for (const parent of parents.get(hash) ?? []) affected.add(parent);
  return { lost, affected };
}

export interface TrimmedTree {
  /** Null when nothing of it is left. */
  tree: string | null;
  /** The files and folders that it no longer holds. */
  lostPaths: string[];
}

/** Returns a function that stores what is left of an affected tree. */
export function treeTrimmer(storeDir: string, { lost, affected }: TreeDamage): (tree: string) => Promise<TrimmedTree> {
  const env = storeEnv(storeDir);
  const trimmed = new Map<string, TrimmedTree>();
  return async function trim(tree): Promise<TrimmedTree> {
    const known = lost.has(tree) ? { tree: null, lostPaths: [''] } : trimmed.get(tree);
    if (known) return known;
    const listing = (await git(['ls-tree', '-z', tree], { env })).stdout.toString('latin1');
    const [entries, lostPaths]: [RawPath[], string[]] = [[], []];
    for (const [, kind, hash = '', name = ''] of listing.matchAll(/(\d+ \w+) (\w+)\t([^\0]*)\0/g)) {
      const child = affected.has(hash) ? await trim(hash) : { tree: hash, lostPaths: [] };
      if (child.tree) entries.push(`${kind} ${child.tree}\t${name}\0`);
      for (const path of child.lostPaths) lostPaths.push(toReadablePath(name) + (path && `/${path}`));
    }
    const input = Buffer.from(entries.join(''), 'latin1');
    const made = entries.length > 0 && (await git([...DURABLY, 'mktree', '-z'], { env, input }));
    const result = { tree: made ? made.stdout.toString().trimEnd() : null, lostPaths };
    trimmed.set(tree, result);
    return result;
  };
}
