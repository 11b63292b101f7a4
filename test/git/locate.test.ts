import { chownSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test, vi } from 'vitest';
import { locate } from '../../src/git/locate.ts';
import { addWorktree, createFolder, createRepo, openRepo } from '../support/repo.ts';
import { setUserGitConfig, useCleanGitSettings } from './support.ts';

useCleanGitSettings();

const refusal = (words) => expect.objectContaining({ code: 'bad_project', message: expect.stringContaining(words) });

test('finds the worktree from a subfolder, a link and inside .git, without running Git', () => {
  const { root } = createRepo({ 'src/deep/a': '' }, "店 'api'");
  const link = join(createFolder(), 'link');
  symlinkSync(join(root, 'src'), link);
  vi.stubEnv('PATH', '');
  const dir = join(root, '.git');
  for (const start of [root, join(root, 'src/deep'), link, dir, join(dir, 'refs/heads')]) {
    expect(locate(start)).toEqual({ name: "店 'api'", root, worktree: 'main', git: { dir, commonDir: dir } });
  }
});

test('a stray .git folder is no repository', () => {
  const plain = createFolder();
  const repo = createRepo({ 'sub/a': '' });
  mkdirSync(join(plain, '.git'));
  mkdirSync(join(repo.root, 'sub/.git'));
  expect(locate(plain)).toBeUndefined();
  expect(locate(join(repo.root, 'sub')).root).toBe(repo.root);
});

test('a linked worktree shares the project and keeps a key of its own when it moves', () => {
  const repo = createRepo({ a: '' }, 'shop');
  const linked = addWorktree(repo, 'main', 'feature');
  const commonDir = join(repo.root, '.git');
  const git = { dir: join(commonDir, 'worktrees/main'), commonDir };
  const { worktree } = locate(linked.root);
  expect(worktree).not.toBe(locate(repo.root).worktree);
  expect(locate(linked.root)).toEqual({ name: 'shop', root: linked.root, worktree, git });
  const moved = join(dirname(linked.root), 'moved');
  renameSync(linked.root, moved);
  openRepo(moved).write({ '.git': `gitdir: ${relative(moved, git.dir)}\r\n` });
  expect(locate(moved)).toEqual({ name: 'shop', root: moved, worktree, git });
});

test('a submodule is a project of its own', () => {
  const repo = createRepo({ a: '' });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', createRepo({ b: '' }).root, 'lib');
  const [root, dir] = [join(repo.root, 'lib'), join(repo.root, '.git/modules/lib')];
  expect(locate(root)).toEqual({ name: 'lib', root, worktree: 'main', git: { dir, commonDir: dir } });
});

test.each(['shop.git', 'shop/.git'])('refuses the bare repository %s and accepts its worktrees', (name) => {
  const parent = openRepo(createFolder());
  parent.git('clone', '--bare', createRepo({ a: '' }).root, name);
  const bare = openRepo(join(parent.root, name));
  expect(() => locate(join(bare.root, 'refs'))).toThrow(refusal('bare repository'));
  expect(locate(addWorktree(bare, 'feature').root).name).toBe('shop');
});

test.each(['gitdir: ../gone\n', 'nonsense'])('refuses the gitfile %j', (content) => {
  expect(() => locate(createFolder({ '.git': content }))).toThrow(refusal('does not lead to a Git repository'));
});

test.each(['missing', 'file'])('refuses the path %j, which is no folder', (name) => {
  expect(() => locate(join(createFolder({ file: '' }), name))).toThrow(refusal('is not a folder'));
});

test.runIf(process.geteuid() === 0)("another user's repository needs safe.directory", () => {
  const { root } = createRepo();
  chownSync(root, 65534, 65534);
  expect(() => locate(root)).toThrow(refusal('belongs to another user'));
  setUserGitConfig(`[safe]\ndirectory = ${root}\n`);
  expect(locate(root).root).toBe(root);
});
