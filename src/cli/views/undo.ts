import { join, relative } from 'node:path';
import { oneLine, shellLine } from '../../domain/text.ts';

/** The command that restores these paths of a safety checkpoint, or all of it, when typed in the current folder. */
export function undoCommand(root: string, safetyId: number, paths: readonly string[]): string {
  const isInside = !/^\.\.(\/|$)/.test(relative(root, process.cwd()));
  const named = paths.map((path) => (isInside ? relative('.', join(root, path)) || '.' : path).replace(/^-/, './-'));
  return oneLine(
    shellLine(['baton', ...(isInside ? [] : ['-C', root]), 'checkpoint', 'restore', `${safetyId}`, ...named]),
  );
}
