import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { BatonError } from '../domain/errors.ts';
import { type Location, MAIN_WORKTREE } from '../domain/location.ts';
import { readAdminFile } from './admin-file.ts';
import { gitEnv, gitMissing } from './command.ts';

type GitDirs = NonNullable<Location['git']>;

/** Finds the Git worktree that holds a folder. Every command starts here, so it reads files instead of running Git. */
export function locate(dir: string): Location | undefined {
  if (!existsSync(dir) || !statSync(dir).isDirectory()) {
    throw new BatonError('bad_project', `${dir} is not a folder.`, 'Check the path.');
  }
  for (let folder = realpathSync.native(dir); ; folder = dirname(folder)) {
    const git = gitDirsOfWorktree(folder);
    if (git) return describeWorktree(folder, git);
    // Below a .git folder, the search goes on up to the worktree that owns it.
    if (!folder.split(sep).includes('.git') && gitDirsAt(folder)) throw bareRepository(folder);
    if (folder === dirname(folder)) return undefined;
  }
}

function gitDirsOfWorktree(root: string): GitDirs | undefined {
  const dotGit = join(root, '.git');
  if (!statSync(dotGit, { throwIfNoEntry: false })?.isFile()) return gitDirsAt(dotGit);
  const target = /^gitdir: (.+)$/s.exec(readAdminFile(root, '.git') ?? '')?.[1];
  const git = target && gitDirsAt(resolve(root, target));
  if (git) return git;
  const hint = 'If the repository has moved, run `git worktree repair` in it. Otherwise remove that file.';
  throw new BatonError('bad_project', `${dotGit} does not lead to a Git repository.`, hint);
}

function gitDirsAt(dir: string): GitDirs | undefined {
  if (!existsSync(join(dir, 'HEAD'))) return undefined;
  const commonDir = resolve(dir, readAdminFile(dir, 'commondir') ?? '.');
  if (!existsSync(join(commonDir, 'objects')) || !existsSync(join(commonDir, 'refs'))) return undefined;
  return { dir: realpathSync.native(dir), commonDir: realpathSync.native(commonDir) };
}

function describeWorktree(root: string, git: GitDirs): Location {
  requireTrustedOwner(root, git);
  if (git.dir !== git.commonDir) {
    // Git writes this file once, so its time tells a new worktree from a removed one of the same name.
    const born = Math.floor(statSync(join(git.dir, 'commondir')).mtimeMs).toString(36);
    return { name: projectName(git.commonDir), root, worktree: `${basename(git.dir)}-${born}`, git };
  }
  if (/^\s*bare\s*=\s*true\s*$/im.test(readAdminFile(git.dir, 'config') ?? '')) throw bareRepository(root);
  return { name: basename(root), root, worktree: MAIN_WORKTREE, git };
}

/** `shop/.git`, `shop/.bare` and `shop.git` all belong to the project "shop". */
function projectName(commonDir: string): string {
  return basename(commonDir).startsWith('.') ? basename(dirname(commonDir)) : basename(commonDir, '.git');
}

/** Another user's repository could hold planted state or settings. Git knows whether `safe.directory` allows it. */
function requireTrustedOwner(root: string, git: GitDirs): void {
  if ([root, join(root, '.git'), git.dir].every((path) => lstatSync(path).uid === process.geteuid?.())) return;
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { error, status } = spawnSync('git', ['-C', root, 'rev-parse', '--git-dir'], { env: gitEnv() });
  if (error) throw gitMissing();
  if (status === 0) return;
  const hint = 'If you trust it, add its path with `git config --global --add safe.directory`.';
  throw new BatonError('bad_project', `The repository at ${root} belongs to another user.`, hint);
}

function bareRepository(dir: string): BatonError {
  const hint = 'Run baton in one of its worktrees, or make one with `git worktree add`.';
  return new BatonError('bad_project', `${dir} is a bare repository: it has no files to work on.`, hint);
}
