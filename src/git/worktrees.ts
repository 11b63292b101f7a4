import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Location } from '../domain/location.ts';
import { readAdminFile } from './admin-file.ts';
import { locate } from './locate.ts';

/** The project's worktrees that can be reached now, this one first. */
export function listWorktrees(here: Location): Location[] {
  if (!here.git) return [here];
  const { commonDir } = here.git;
  const parent = join(commonDir, 'worktrees');
  const linked = (existsSync(parent) ? readdirSync(parent) : []).flatMap((name) => {
    const dotGit = readAdminFile(join(parent, name), 'gitdir');
    return dotGit ? dirname(resolve(parent, name, dotGit)) : [];
  });
  const others = [dirname(commonDir), ...linked].flatMap((root) => {
    try {
      return locate(root) ?? [];
    } catch {
      return [];
    }
  });
  // A copied repository still lists the original's worktrees, which lead back to the original.
  return [here, ...others.filter(({ git, worktree }) => git?.commonDir === commonDir && worktree !== here.worktree)];
}
