import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { onTestFinished } from 'vitest';

export type Files = Record<string, string | Buffer>;

export interface TestRepo {
  root: string;
  /** Runs Git here and returns its output without the last line break. Throws if Git fails. */
  git(...args: string[]): string;
  write(files: Files): void;
  /** Writes the files, commits everything and returns the hash. */
  commit(subject: string, files?: Files): string;
}

/** Git with a fixed identity and none of the developer's settings. */
export const CLEAN_GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Ada Tester',
  GIT_AUTHOR_EMAIL: 'ada@example.com',
  GIT_COMMITTER_NAME: 'Ada Tester',
  GIT_COMMITTER_EMAIL: 'ada@example.com',
};

/** A plain folder, by its real path. Call it inside a test or `beforeEach`: it is removed when the test ends. */
export function createFolder(files: Files = {}, name = 'project'): string {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'baton-test-')));
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }));
  const root = join(parent, name);
  mkdirSync(root);
  writeFiles(root, files);
  return root;
}

/** A repository on the branch `main`, with the files as its first commit. Without files it has no commit yet. */
export function createRepo(files?: Files, name?: string): TestRepo {
  const repo = openRepo(createFolder({}, name));
  repo.git('init', '--quiet', '--template=', '--initial-branch=main');
  if (files) repo.commit('First commit', files);
  return repo;
}

export function openRepo(root: string): TestRepo {
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: root, env: CLEAN_GIT_ENV, encoding: 'utf8', stdio: 'pipe' }).replace(/\n$/, '');
  const write = (files: Files) => writeFiles(root, files);
  const commit = (subject: string, files: Files = {}) => {
    write(files);
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', subject);
    return git('rev-parse', 'HEAD');
  };
  return { root, git, write, commit };
}

/** A linked worktree in a folder called `name`, on a new branch. */
export function addWorktree(repo: TestRepo, name: string, branch = name): TestRepo {
  const root = createFolder({}, name);
  repo.git('worktree', 'add', '--quiet', '-b', branch, root);
  return openRepo(root);
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** A hash of every file in .git, outside baton's own folder. Compare two to show that nothing was written. */
export function fingerprintGitDir(repo: TestRepo): Record<string, string> {
  const gitDir = join(repo.root, '.git');
  const paths = readdirSync(gitDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(gitDir, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith('baton/'));
  const hash = (path: string) =>
    createHash('sha256')
      .update(readFileSync(join(gitDir, path)))
      .digest('hex');
  return Object.fromEntries(paths.map((path) => [path, hash(path)]));
}
