import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { locate } from '../../src/git/locate.ts';
import { readHead, readStatus } from '../../src/git/status.ts';
import { readGitVersion } from '../../src/git/version.ts';
import { addWorktree, createRepo, fingerprintGitDir } from '../support/repo.ts';
import { createTripwire, useCleanGitSettings } from './support.ts';

useCleanGitSettings();

test('reads each kind of change, whatever the names and settings', async () => {
  const repo = createRepo({ 'half  staged': '1', gone: '2', 'old name': '3' });
  repo.git('config', 'status.showUntrackedFiles', 'no');
  repo.git('config', 'status.renames', 'false');
  repo.git('mv', 'old name', '新 name');
  repo.write({ 'half  staged': 'staged', added: '4' });
  repo.git('add', '.');
  repo.write({ 'half  staged': 'more', 'dir/"line\nbreak"': '' });
  rmSync(join(repo.root, 'gone'));
  expect((await readStatus(locate(repo.root))).changes).toEqual([
    { path: 'added', kind: 'added', staged: true, unstaged: false },
    { path: 'gone', kind: 'deleted', staged: false, unstaged: true },
    { path: 'half  staged', kind: 'modified', staged: true, unstaged: true },
    { path: '新 name', from: 'old name', kind: 'renamed', staged: true, unstaged: false },
    { path: 'dir/"line\nbreak"', kind: 'untracked', staged: false, unstaged: true },
  ]);
});

test.each(['merge', 'rebase', 'cherry-pick'])('reports a %s that stopped at a conflict', async (operation) => {
  const repo = createRepo({ 'a b': 'base' });
  const linked = addWorktree(repo, 'feature');
  repo.commit('Theirs', { 'a b': 'theirs' });
  linked.commit('Ours', { 'a b': 'ours' });
  expect(() => linked.git(operation, 'main')).toThrow();
  const changes = [{ path: 'a b', kind: 'conflicted' }];
  expect(await readStatus(locate(linked.root))).toMatchObject({ operation, changes });
  expect((await readStatus(locate(repo.root))).operation).toBeNull();
});

test('counts commits ahead of and behind the upstream', async () => {
  const repo = createRepo({ a: '' });
  const linked = addWorktree(repo, 'feature');
  linked.git('branch', '--set-upstream-to=main');
  repo.commit('Theirs');
  linked.commit('One');
  linked.commit('Two');
  expect(await readStatus(locate(linked.root))).toMatchObject({ upstream: 'main', ahead: 2, behind: 1 });
});

test('both readers agree on an unborn, loose, packed, linked and detached HEAD', async () => {
  const repo = createRepo();
  const expectHead = async ({ root }, expected) => {
    expect(await readHead(locate(root))).toEqual(expected);
    expect(await readStatus(locate(root))).toMatchObject(expected);
  };
  await expectHead(repo, { branch: 'main', head: null });
  const head = repo.commit('One');
  await expectHead(repo, { branch: 'main', head });
  repo.git('pack-refs', '--all');
  await expectHead(repo, { branch: 'main', head });
  const linked = addWorktree(repo, 'feature', 'feat/x');
  await expectHead(linked, { branch: 'feat/x', head: linked.commit('Two') });
  repo.git('switch', '--detach');
  await expectHead(repo, { branch: null, head });
});

test('writes nothing, runs no monitor and ignores variables that point elsewhere', async () => {
  const repo = createRepo({ a: 'same' });
  const monitor = createTripwire();
  repo.git('config', 'core.fsmonitor', monitor.path);
  utimesSync(join(repo.root, 'a'), 1000, 1000);
  vi.stubEnv('GIT_DIR', join(createRepo({ other: '' }).root, '.git'));
  vi.stubEnv('GIT_INDEX_FILE', join(repo.root, 'elsewhere'));
  const before = fingerprintGitDir(repo);
  expect((await readStatus(locate(repo.root))).changes).toEqual([]);
  expect(fingerprintGitDir(repo)).toEqual(before);
  expect(monitor.ran()).toBe(false);
});

test("a failure carries Git's reason", async () => {
  const repo = createRepo({ a: '' });
  repo.write({ '.git/index': 'broken' });
  const message = expect.stringMatching(/^Git failed: .*index file smaller than expected$/);
  await expect(readStatus(locate(repo.root))).rejects.toMatchObject({ code: 'git_failed', message });
});

test('says when Git is missing', async () => {
  const repo = createRepo();
  expect(repo.git('--version')).toContain(`git version ${await readGitVersion()}`);
  vi.stubEnv('PATH', repo.root);
  expect(await readGitVersion()).toBeNull();
  await expect(readStatus(locate(repo.root))).rejects.toMatchObject({ code: 'git_missing' });
});
