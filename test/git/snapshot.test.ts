import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync, statSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { MAX_FILE_BYTES } from '../../src/git/inspect-path.ts';
import { MAX_FOLDER_BYTES, MAX_FOLDER_FILES } from '../../src/git/list-files.ts';
import { readTreeChanges, readTreeDiff } from '../../src/git/tree-diff.ts';
import { addWorktree, createFolder, createRepo, fingerprintGitDir, openRepo, writeFiles } from '../support/repo.ts';
import {
  contentsOf,
  createTripwire,
  inStore,
  manyFiles,
  setUserGitConfig,
  snapshotOf,
  storeOf,
  useCleanGitSettings,
} from './support.ts';

useCleanGitSettings();

const pathsOf = async (root, store?) => Object.keys((await snapshotOf(root, store)).files);

test('leaves .git byte-identical, and outlives the objects in it', async () => {
  const repo = createRepo({ half: 'committed', same: 'same' });
  repo.write({ half: 'staged' });
  repo.git('add', 'half');
  const store = join(repo.root, '.git/baton/snapshots');
  const before = fingerprintGitDir(repo);
  await snapshotOf(repo.root, store);
  repo.write({ half: 'on disk', untracked: 'new' });
  const { tree } = await snapshotOf(repo.root, store);
  expect(fingerprintGitDir(repo)).toEqual(before);
  expect(statSync(store).mode & 0o777).toBe(0o700);
  rmSync(join(repo.root, '.git/objects'), { recursive: true });
  expect(contentsOf(store, tree)).toEqual({ half: 'on disk', same: 'same', untracked: 'new' });
});

test('follows all three sources of ignore rules as they change, and keeps tracked files', async () => {
  const repo = createRepo({ 'tracked.log': '' });
  repo.write({ 'a.log': '', 'data/x': '', private: '' });
  const everything = ['a.log', 'data/x', 'private', 'tracked.log'];
  expect(await pathsOf(repo.root)).toEqual(everything);
  repo.write({ '.gitignore': '*.log', '.git/info/exclude': 'data/' });
  setUserGitConfig(`[core]\nexcludesFile = ${createFolder({ ignore: 'private' })}/ignore`);
  expect(await pathsOf(repo.root)).toEqual(['.gitignore', 'tracked.log']);
  repo.git('rm', '--cached', 'tracked.log');
  expect(await pathsOf(repo.root)).toEqual(['.gitignore']);
});

test("the user's settings, attributes and variables change no byte", async () => {
  const repo = openRepo(createFolder());
  repo.git('init', '--object-format=sha256');
  repo.commit('One', { assumed: 'old', 'outside/cone': 'sparse' });
  repo.git('sparse-checkout', 'set', 'inside');
  repo.git('update-index', '--split-index', '--assume-unchanged', 'assumed');
  const files = {
    '.gitattributes': '* text eol=lf ident filter=custom\nwide working-tree-encoding=UTF-16\n',
    assumed: 'edited',
    crlf: 'a\r\nb\n$Id: kept $\r\n',
    'extra/wide': 'odd',
  };
  repo.write(files);
  const program = createTripwire('post-index-change');
  const core = `autocrlf = true\nsafecrlf = true\nfsmonitor = ${program.path}\nhooksPath = ${dirname(program.path)}`;
  setUserGitConfig(`[core]\n${core}\n[filter "custom"]\nclean = ${program.path}\nrequired = true`);
  const elsewhere = createFolder();
  for (const name of ['DIR', 'WORK_TREE', 'INDEX_FILE', 'OBJECT_DIRECTORY']) vi.stubEnv(`GIT_${name}`, elsewhere);
  vi.stubEnv('GIT_CONFIG_PARAMETERS', `'core.hooksPath=${dirname(program.path)}'`);
  const before = fingerprintGitDir(repo);
  expect((await snapshotOf(repo.root)).files).toEqual(files);
  expect(fingerprintGitDir(repo)).toEqual(before);
  expect([program.ran(), readdirSync(elsewhere)]).toEqual([false, []]);
});

test('holds conflict markers in the middle of a merge', async () => {
  const repo = createRepo({ a: 'base\n' });
  addWorktree(repo, 'feature').commit('Theirs', { a: 'theirs\n' });
  repo.commit('Ours', { a: 'ours\n' });
  expect(() => repo.git('merge', 'feature')).toThrow();
  for (const _ of ['first', 'again']) {
    expect((await snapshotOf(repo.root)).files).toEqual({
      a: '<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> feature\n',
    });
  }
});

test('names what it skips every time, and keeps no earlier version of it', async () => {
  const repo = createRepo({ grows: 'small', pipe: 'file' });
  repo.write({ 'nested/a': '' });
  await snapshotOf(repo.root);
  truncateSync(join(repo.root, 'grows'), MAX_FILE_BYTES + 1);
  rmSync(join(repo.root, 'pipe'));
  execFileSync('mkfifo', [join(repo.root, 'pipe')]);
  repo.git('init', 'nested');
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', createRepo({ b: '' }).root, 'module');
  for (const _ of ['first', 'again']) {
    const { files, skipped } = await snapshotOf(repo.root);
    expect(Object.keys(files)).toEqual(['.gitmodules']);
    expect(skipped).toEqual([
      { path: 'grows', reason: 'too large' },
      { path: 'module', reason: 'nested repository' },
      { path: 'nested', reason: 'nested repository' },
      { path: 'pipe', reason: 'unsupported' },
    ]);
  }
});

test('names a path that no Git tree can hold', async () => {
  const { skipped } = await snapshotOf(createFolder({ '.GIT/a': '' }));
  expect(skipped).toEqual([{ path: '.GIT/a', reason: 'unsupported' }]);
});

test('does not follow a link that replaced a tracked folder', async () => {
  const { root } = createRepo({ 'dir/deep/a': 'inside' });
  await snapshotOf(root);
  const outside = createFolder({ 'deep/a': 'outside' });
  rmSync(join(root, 'dir'), { recursive: true });
  symlinkSync(outside, join(root, 'dir'));
  expect((await snapshotOf(root)).files).toEqual({ dir: outside });
});

test('sees an edit of the same size in the same second', async () => {
  const root = createFolder();
  for (const content of ['one', 'two', 'six', 'ten']) {
    writeFiles(root, { a: content });
    expect((await snapshotOf(root)).files).toEqual({ a: content });
  }
});

test('worktrees share one store, and each announces its first snapshot, which is packed', async () => {
  const repo = createRepo(manyFiles(120));
  const linked = addWorktree(repo, 'feature');
  const store = storeOf(repo.root);
  const onFirstSnapshot = vi.fn();
  const trees = new Set();
  for (const { root } of [repo, linked, repo, linked]) {
    trees.add((await snapshotOf(root, store, { onFirstSnapshot })).tree);
  }
  expect(onFirstSnapshot).toHaveBeenCalledTimes(2);
  expect([...trees]).toEqual([repo.git('rev-parse', 'HEAD^{tree}')]);
  expect(inStore(store, ['count-objects', '-v']).toString()).toContain('in-pack: 120\npacks: 1\n');
});

test('replaces a damaged index and clears out what killed processes left long ago', async () => {
  const root = createFolder({ a: 'one' });
  const store = storeOf(root);
  await snapshotOf(root);
  writeFiles(store, { 'indexes/main': '', 'scratch/old/index.lock': '', 'scratch/live/index.lock': '' });
  utimesSync(join(store, 'scratch/old'), 1000, 1000);
  expect((await snapshotOf(root)).files).toEqual({ a: 'one' });
  expect(readdirSync(join(store, 'scratch'))).toEqual(['live']);
});

test('compares two snapshots', async () => {
  const root = createFolder();
  const store = storeOf(root);
  const empty = await snapshotOf(root);
  writeFiles(root, { 'dir/edited': 'one\n', old: 'moved\n' });
  const from = await snapshotOf(root);
  rmSync(join(root, 'old'));
  writeFiles(root, { 'dir/edited': 'two\n', 新: 'moved\n' });
  const to = await snapshotOf(root);
  expect(await readTreeChanges(store, empty.tree, from.tree)).toMatchObject([{ kind: 'added' }, { kind: 'added' }]);
  expect(await readTreeChanges(store, from.tree, to.tree)).toEqual([
    { path: 'dir/edited', kind: 'modified' },
    { path: '新', from: 'old', kind: 'renamed' },
  ]);
  const text = expect.stringContaining('+++ b/dir/edited\n@@ -1 +1 @@\n-one\n+two\n');
  expect(await readTreeDiff(store, from.tree, to.tree)).toEqual({ text, truncated: false });
});

describe('a plain folder', () => {
  test('has default ignores, which a .gitignore can add to or take back', async () => {
    const root = createFolder({ '.gitignore': '*.log\n!dist/', 'a.log': '', 'dist/a': '', 'b/node_modules/c': '' });
    expect(await pathsOf(root)).toEqual(['.gitignore', 'dist/a']);
    expect(existsSync(join(root, '.git'))).toBe(false);
  });

  test('leaves out a store that lies inside it', async () => {
    const root = createFolder({ a: '' });
    expect(await pathsOf(root, join(root, 'state/snapshots'))).toEqual(['a']);
  });

  test.each([
    ['500 MB', MAX_FOLDER_BYTES / MAX_FILE_BYTES + 1, MAX_FILE_BYTES],
    ['20000 files', MAX_FOLDER_FILES + 1, 0],
  ])('is refused over %s, before anything is stored', async (cap, count, bytes) => {
    const names = Array.from({ length: count }, (_, n) => String(n));
    const root = createFolder();
    execFileSync('xargs', ['touch'], { cwd: root, input: names.join('\n') });
    if (bytes > 0) for (const name of names) truncateSync(join(root, name), bytes);
    const message = expect.stringContaining(`it holds over ${cap}`);
    await expect(snapshotOf(root)).rejects.toMatchObject({ code: 'bad_project', message });
    expect(readdirSync(join(storeOf(root), 'objects'))).toEqual([]);
  });
});
