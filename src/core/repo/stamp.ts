import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { RepoStatus } from '../../domain/repo.ts';
import type { Project } from '../project/project.ts';

function stamp(path: string): string {
  try {
    const { ctimeMs, size } = lstatSync(path);
    return `${ctimeMs} ${size}`;
  } catch {
    return 'absent';
  }
}

/** Differs after the file is written, which Git's status does not show for a file that had changed already. */
export function fileStamp({ location }: Project, path: string): string {
  return stamp(join(location.root, path));
}

/** Differs after any file that Git does not ignore is written, as long as `status` is kept up to date. */
export function changesStamp(project: Project, { head, changes }: RepoStatus): string {
  return [head, ...changes.map(({ path }) => `${path} ${fileStamp(project, path)}`)].join('\0');
}

/** Differs after a worktree is added or removed. */
export function worktreesStamp({ location }: Project): string {
  return location.git ? stamp(join(location.git.commonDir, 'worktrees')) : 'absent';
}
