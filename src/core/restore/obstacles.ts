import { readdirSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { systemCode } from '../../domain/errors.ts';
import type { KeptPath } from '../../domain/restore.ts';
import { pathInspector } from '../../git/inspect-path.ts';
import { foldersOf, statLive } from '../../git/live-files.ts';
import { onDisk, type RawPath, toReadablePath } from '../../git/raw-path.ts';

export type Obstacle = Pick<KeptPath, 'reason'> & { path: RawPath };

/** The same for two names that a file system which ignores case takes for one. */
export function foldName(path: RawPath): string {
  return toReadablePath(path).normalize().toLowerCase();
}

export function isSameFile(a: Stats | undefined, b: Stats | undefined): boolean {
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}

/**
 * Returns a function that finds what stands in the way of creating a file, once `deleted` are gone.
 * `held` tells a file that is merely in the way from one that is ignored.
 */
export function obstacleFinder(
  root: string,
  deleted: ReadonlySet<RawPath>,
  held: ReadonlySet<RawPath>,
): (path: RawPath) => Obstacle | undefined {
  const inspect = pathInspector(root);
  const gitDir = statLive(root, '.git');
  const deletedByFold = new Map([...deleted].map((path) => [foldName(path), path]));
  const ways = new Map<RawPath, Obstacle | 'folder' | 'free'>([['.', 'folder']]);

  function goes(path: RawPath, stats: Stats): boolean {
    const namesake = deletedByFold.get(foldName(path));
    return deleted.has(path) || (namesake !== undefined && isSameFile(stats, statLive(root, namesake)));
  }

  function blame(path: RawPath): Obstacle {
    const finding = inspect(path);
    return { path, reason: finding.state === 'skipped' ? finding.reason : held.has(path) ? 'in the way' : 'ignored' };
  }

  function isRepository(folder: RawPath, stats: Stats): boolean {
    // Some file systems know .git by other names too.
    return statLive(root, `${folder}/.git`) !== undefined || isSameFile(stats, gitDir);
  }

  function enter(folder: RawPath): Obstacle | 'folder' | 'free' {
    const above = ways.get(dirname(folder));
    if (above !== 'folder') return above ?? 'free';
    const stats = statLive(root, folder);
    if (!stats) return 'free';
    if (!stats.isDirectory()) return goes(folder, stats) ? 'free' : blame(folder);
    return isRepository(folder, stats) ? { path: folder, reason: 'nested repository' } : 'folder';
  }

  function findSurvivor(path: RawPath): Obstacle | undefined {
    const stats = statLive(root, path);
    if (!stats) return undefined;
    if (!stats.isDirectory()) return goes(path, stats) ? undefined : blame(path);
    if (isRepository(path, stats)) return { path, reason: 'nested repository' };
    for (const name of readdirSync(onDisk(root, path), 'latin1')) {
      const survivor = findSurvivor(`${path}/${name}`);
      if (survivor) return survivor;
    }
    return undefined;
  }

  return (path) => {
    try {
      for (const folder of foldersOf(path)) if (!ways.has(folder)) ways.set(folder, enter(folder));
      const way = ways.get(dirname(path));
      return way === 'folder' ? findSurvivor(path) : way === 'free' ? undefined : way;
    } catch (error) {
      if (systemCode(error) !== 'EACCES') throw error;
      return { path, reason: 'unreadable' };
    }
  };
}
