import { type Permissions, usualMode } from '../../domain/checkpoint.ts';
import { type FileState, LINK_MODE, type RestoreStep } from '../../domain/restore.ts';
import type { RawPath } from '../../git/raw-path.ts';
import type { Store } from '../../git/store.ts';
import { readRawChanges } from '../../git/tree-diff.ts';
import type { Target } from './target.ts';

/** The working tree, as a snapshot or a glance found it. */
export interface Live {
  store: Store;
  tree: string;
  permissions: Permissions;
}

/** Gives a tree's entry, which is "<mode> <hash>", its permission bits. */
function stateReader({ usual, unusual }: Permissions): (path: RawPath, entry: string | null) => FileState | null {
  const modes = new Map(unusual);
  return (path, entry) => {
    if (entry === null) return null;
    const [kind, hash = ''] = entry.split(' ');
    if (kind === '120000') return { hash, mode: LINK_MODE };
    const mode = modes.get(path) ?? usual;
    const executable = kind === '100755';
    return { hash, mode: ((mode & 0o100) !== 0) === executable ? mode : usualMode(mode & 0o666, executable) };
  };
}

/** Every file that differs between the working tree and the target, in content or only in permissions. */
export async function findDifferences(live: Live, target: Target): Promise<RestoreStep[]> {
  // A checkpoint without metadata leaves each file as private as it is.
  const wanted = target.metadata?.permissions ?? live.permissions;
  const [before, after] = [stateReader(live.permissions), stateReader(wanted)];
  const changes = await readRawChanges(live.store, live.tree, target.checkpoint.tree);
  const changed = new Set(changes.map(({ path }) => path));
  if (JSON.stringify(wanted) !== JSON.stringify(live.permissions)) {
    for (const [path, entry] of await target.entries()) {
      if (!changed.has(path)) changes.push({ path, before: entry, after: entry });
    }
  }
  return changes
    .map((change) => ({
      path: change.path,
      before: before(change.path, change.before),
      after: after(change.path, change.after),
    }))
    .filter((step) => changed.has(step.path) || step.before?.mode !== step.after?.mode);
}
