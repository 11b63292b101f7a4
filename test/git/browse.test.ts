import { symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readCommitDiff, readFileDiff, readWorktrees } from '../../src/git/browse.ts';
import { MAX_DIFF_BYTES } from '../../src/git/diff-format.ts';
import { locate } from '../../src/git/locate.ts';
import { readStatus } from '../../src/git/status.ts';
import { addWorktree, createRepo, fingerprintGitDir } from '../support/repo.ts';
import { createTripwire, useCleanGitSettings } from './support.ts';

useCleanGitSettings();

async function diffOf(repo, path) {
  const location = locate(repo.root);
  const change = (await readStatus(location)).changes.find((change) => change.path === path);
  return readFileDiff(location, change);
}

test('lists worktrees and marks the current one', async () => {
  const repo = createRepo();
  const main = { root: repo.root, branch: 'main' };
  expect(await readWorktrees(locate(repo.root))).toEqual([{ ...main, head: null, current: true }]);
  const head = repo.commit('One');
  const linked = addWorktree(repo, '作業 two', 'feature');
  linked.git('switch', '--detach');
  expect(await readWorktrees(locate(linked.root))).toEqual([
    { ...main, head, current: false },
    { root: linked.root, branch: null, head, current: true },
  ]);
});

test('shows edited, renamed, deleted, binary and linked files against HEAD', async () => {
  const repo = createRepo({ 'dir/edited': 'one\n', old: 'moved\n', gone: 'bye\n' });
  repo.git('mv', 'old', '新');
  repo.git('rm', 'gone');
  repo.write({ 'dir/edited': 'two\n' });
  repo.git('add', '.');
  repo.write({ 'dir/edited': 'three\n', binary: Buffer.from([0, 1]) });
  symlinkSync('dir', join(repo.root, 'link'));
  expect((await diffOf(repo, 'dir/edited')).text).toContain('-one\n+three\n');
  expect((await diffOf(repo, '新')).text).toContain('rename from old\nrename to 新\n');
  expect((await diffOf(repo, 'gone')).text).toContain('-bye\n');
  expect((await diffOf(repo, 'binary')).text).toContain('Binary files /dev/null and b/binary differ');
  expect((await diffOf(repo, 'link')).text).toContain('+dir\n');
});

test('paths are literal: untracked, staged before the first commit, and tracked', async () => {
  const names = ['-', '-c', '--upload-pack=x', '*', ':!a'];
  const repo = createRepo();
  const fill = (word) => repo.write(Object.fromEntries(names.map((name) => [name, `${word} ${name}\n`])));
  const expectAdded = async (word) => {
    for (const name of names) {
      expect((await diffOf(repo, name)).text.match(/^\+\w.*/gm)).toEqual([`+${word} ${name}`]);
    }
  };
  fill('new');
  await expectAdded('new');
  repo.git('add', '.');
  await expectAdded('new');
  repo.commit('One');
  fill('edited');
  await expectAdded('edited');
});

test("runs none of the user's drivers, shows no colour and writes nothing", async () => {
  const repo = createRepo({ a: 'one\n', touched: 'same', '.gitattributes': '* diff=custom' });
  const driver = createTripwire();
  for (const key of ['diff.external', 'diff.custom.textconv', 'core.fsmonitor']) repo.git('config', key, driver.path);
  repo.git('config', 'color.ui', 'always');
  repo.git('config', 'diff.noprefix', 'true');
  vi.stubEnv('EDITOR', driver.path);
  vi.stubEnv('GIT_CONFIG_PARAMETERS', `'core.pager=${driver.path}'`);
  repo.write({ a: 'two\n', b: 'new\n' });
  utimesSync(join(repo.root, 'touched'), 1000, 1000);
  const before = fingerprintGitDir(repo);
  const commit = await readCommitDiff(locate(repo.root), repo.git('rev-parse', 'HEAD'));
  expect(commit.text).toContain('+++ b/a\n@@ -0,0 +1 @@\n+one\n');
  expect((await diffOf(repo, 'a')).text).toContain('+++ b/a\n@@ -1 +1 @@\n-one\n+two\n');
  expect((await diffOf(repo, 'b')).text).toContain('+++ b/b\n@@ -0,0 +1 @@\n+new\n');
  expect(driver.ran()).toBe(false);
  expect(fingerprintGitDir(repo)).toEqual(before);
});

test('20,000 lines come whole, and a huge diff is cut at the end of a line', async () => {
  const repo = createRepo();
  const line = `${'x'.repeat(119)}\n`;
  repo.write({ long: line.repeat(20_000), huge: line.repeat(100_000) });
  const [long, huge] = [await diffOf(repo, 'long'), await diffOf(repo, 'huge')];
  expect([long.truncated, long.text.match(/^\+x/gm).length]).toEqual([false, 20_000]);
  expect([huge.truncated, huge.text.endsWith(`+${line}`)]).toEqual([true, true]);
  expect(huge.text.length).toBeLessThanOrEqual(MAX_DIFF_BYTES);
});

test('a merge shows what it brought in, and an empty commit shows nothing', async () => {
  const repo = createRepo({ a: '' });
  addWorktree(repo, 'feature').commit('Theirs', { theirs: 'theirs\n' });
  repo.commit('Ours', { ours: 'ours\n' });
  repo.git('merge', '--no-edit', 'feature');
  const { text } = await readCommitDiff(locate(repo.root), repo.git('rev-parse', 'HEAD'));
  expect(text).toMatch(/^diff --git a\/theirs b\/theirs\n/);
  expect(text).not.toContain('ours');
  expect(await readCommitDiff(locate(repo.root), repo.commit('Empty'))).toEqual({ text: '', truncated: false });
});

test('a flag, an unknown commit and a missing Git are refused', async () => {
  const location = locate(createRepo({ a: '' }).root);
  await expect(readCommitDiff(location, '--output=x')).rejects.toMatchObject({ code: 'bad_input' });
  await expect(readCommitDiff(location, 'a'.repeat(40))).rejects.toMatchObject({ code: 'git_failed' });
  vi.stubEnv('PATH', location.root);
  await expect(readWorktrees(location)).rejects.toMatchObject({ code: 'git_missing' });
});
