import { lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { BatonError } from '../../domain/errors.ts';
import { now } from '../../system/clock.ts';
import type { Project } from '../project/project.ts';

/** In the state folder, where no snapshot or commit picks it up. */
export function defaultDestination(project: Project, taskId: number): string {
  return join(project.stateDir, 'exports', `task-${taskId}-${now().replace(/[-:.]/g, '')}.baton`);
}

export function requireFreeDestination(file: string, overwrite: boolean): void {
  if (!statSync(dirname(file), { throwIfNoEntry: false })?.isDirectory()) {
    throw new BatonError('bad_input', `${dirname(file)} is not a folder.`, 'Check the path after -o.');
  }
  const existing = lstatSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) {
    throw new BatonError('bad_input', `${file} is not a regular file.`, 'Name a file after -o.');
  }
  if (existing && !overwrite) {
    throw new BatonError('bad_input', `${file} already exists.`, 'Name another file, or add --force to replace it.');
  }
}

export function isInWorktree({ location }: Project, file: string): boolean {
  const [top] = relative(location.root, join(realpathSync(dirname(file)), basename(file))).split(sep);
  return top !== '..' && top !== '.git';
}
