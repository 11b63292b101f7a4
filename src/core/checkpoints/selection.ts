import { posix } from 'node:path';
import { BatonError } from '../../domain/errors.ts';

/** Tidies the paths that the user named, from the worktree's root. Null when they mean all of it. */
export function selectPaths(named: readonly string[] = []): string[] | null {
  const paths = named.map((path) => posix.normalize(path).replace(/(?<=.)\/$/, ''));
  const outside = named.find((path, index) => path === '' || /^(\/|\.\.(\/|$))/.test(paths[index] ?? ''));
  if (outside !== undefined) {
    const message = `${JSON.stringify(outside)} is not a path in this worktree.`;
    throw new BatonError('bad_input', message, 'Name files or folders inside it.');
  }
  return paths.length === 0 || paths.includes('.') ? null : paths;
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/');
}

export function isSelected(path: string, paths: readonly string[] | null): boolean {
  return paths === null || paths.some((named) => isWithin(path, named));
}
