import { splitRecords } from './command.ts';

/** A path relative to the worktree's root, with one character for each byte, so that it need not be UTF-8. */
export type RawPath = string;

export function parseRawPaths(output: Buffer): RawPath[] {
  return splitRecords(output.toString('latin1'));
}

export function formatRawPaths(paths: readonly RawPath[]): Buffer {
  return Buffer.from(paths.map((path) => `${path}\0`).join(''), 'latin1');
}

export function toRawPath(path: string): RawPath {
  return Buffer.from(path).toString('latin1');
}

export function toReadablePath(path: RawPath): string {
  return Buffer.from(path, 'latin1').toString();
}

/** Both lists must be sorted, and `after` may repeat a path. One pass is much quicker than a set of 50,000 paths. */
export function comparePaths(before: RawPath[], after: RawPath[]): { added: RawPath[]; removed: RawPath[] } {
  const added: RawPath[] = [];
  const removed: RawPath[] = [];
  let next = 0;
  let previous: RawPath | undefined;
  for (const path of after) {
    let old = before[next];
    for (; old !== undefined && old !== path && old < path; old = before[++next]) removed.push(old);
    if (old === path) next++;
    else if (path !== previous) added.push(path);
    previous = path;
  }
  return { added, removed: removed.concat(before.slice(next)) };
}

/** The name to give `node:fs`. */
export function onDisk(root: string, path: RawPath): Buffer {
  return Buffer.from(`${toRawPath(root)}/${path}`, 'latin1');
}
