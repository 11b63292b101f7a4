import { execSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createCheckpoint } from '../../src/core/checkpoints/create.ts';
import { listCheckpoints } from '../../src/core/checkpoints/read.ts';
import { findInterruptedRestore } from '../../src/core/restore/interrupted.ts';
import { planRestore } from '../../src/core/restore/plan.ts';
import { restoreCheckpoint } from '../../src/core/restore/restore.ts';
import { finishRestore, undoRestore } from '../../src/core/restore/settle.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { hashBlob } from '../../src/git/versions.ts';
import { addWorktree, createFolder, fingerprintGitDir, openRepo, writeFiles } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';
import { readDisk, textsOf, withTask } from './support.ts';

/** Lets a test act, or fail, at the moment that the restore touches the disk. */
const disk = vi.hoisted(() => ({ beforeRename: undefined, beforeDraft: undefined }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const renameSync = (from, to) => {
    if (String(from).includes('.baton-restore-')) disk.beforeRename?.(String(to));
    fs.renameSync(from, to);
  };
  return { ...fs, renameSync };
});
vi.mock('node:fs/promises', async (original) => {
  const fs = await original();
  const open = async (file, ...rest) => {
    if (String(file).includes('.baton-restore-')) disk.beforeDraft?.(String(file));
    return fs.open(file, ...rest);
  };
  return { ...fs, open };
});
afterEach(() => void Object.assign(disk, { beforeRename: undefined, beforeDraft: undefined }));

function failWith(code) {
  throw Object.assign(new Error(code), { code });
}

const modeOf = (root, path) => statSync(join(root, path)).mode & 0o777;

describe('what was ignored', () => {
  test('a file in a folder that was ignored after the checkpoint survives, and so does the undo', async () => {
    const { repo, root, project, checkpoint } = await withTask({ a: '1' });
    const { id } = await checkpoint();
    repo.write({ '.gitignore': 'data/\n', 'data/x': 'precious', a: '2' });
    const { safety } = await restoreCheckpoint(project, { id });
    expect(textsOf(root)).toEqual({ a: '1', 'data/x': 'precious' });
    await restoreCheckpoint(project, { id: safety.id });
    expect(textsOf(root)).toEqual({ '.gitignore': 'data/\n', 'data/x': 'precious', a: '2' });
  });

  test.each([
    ['.gitignore', '.gitignore', 'cache/\n'],
    ['info/exclude', '.git/info/exclude', 'cache/\n'],
    ['core.excludesFile', '../home-ignore', 'cache/\n'],
    ['a .gitignore that ignores itself', 'cache/.gitignore', '*\n'],
  ])('what %s ignored then is kept, though the rule is gone', async (_, file, rule) => {
    const { repo, root, project, checkpoint } = await withTask({ a: '1' });
    repo.git('config', 'core.excludesFile', join(root, '../home-ignore'));
    repo.write({ [file]: rule, 'cache/old': 'old' });
    const { id } = await checkpoint();
    rmSync(join(root, file));
    repo.write({ 'cache/new': 'new', stray: 'goes' });
    const { kept } = await restoreCheckpoint(project, { id });
    expect(kept).toEqual(['cache/new', 'cache/old'].map((path) => ({ path, reason: 'ignored then' })));
    expect(textsOf(root)).toMatchObject({ 'cache/old': 'old', 'cache/new': 'new' });
    expect(existsSync(join(root, 'stray'))).toBe(false);
  });

  test('an undo removes a file that the restore wrote and the rules ignore, unless it was edited since', async () => {
    const { repo, root, project, checkpoint } = await withTask({ a: '1' });
    repo.write({ 'x.log': 'x', 'y.log': 'y' });
    const { id } = await checkpoint();
    for (const name of ['x.log', 'y.log']) rmSync(join(root, name));
    repo.write({ '.git/info/exclude': '*.log' });
    const { safety } = await restoreCheckpoint(project, { id });
    repo.write({ 'y.log': 'edited' });
    await restoreCheckpoint(project, { id: safety.id });
    expect(textsOf(root)).toEqual({ a: '1', 'y.log': 'edited' });
  });

  test("a plain folder's default ignores hold after `git init`", async () => {
    const root = createFolder({ a: '1', 'node_modules/x': 'x' });
    const project = createSandbox(root).openProject();
    await startTask(project, { title: 'Plain' });
    const { id } = await createCheckpoint(project, {});
    openRepo(root).git('init', '--quiet');
    writeFiles(root, { a: '2' });
    await restoreCheckpoint(project, { id });
    expect(textsOf(root)).toEqual({ a: '1', 'node_modules/x': 'x' });
  });
});

describe('what is in the way', () => {
  test('ignored, oversized and nested files are kept and named', async () => {
    const names = ['.env', 'big', 'folder', 'file/inner', 'vendor/lib', 'plain'];
    const { repo, root, project, checkpoint } = await withTask();
    repo.write(Object.fromEntries(names.map((name) => [name, 'then'])));
    const { id } = await checkpoint();
    for (const name of ['folder', 'file']) rmSync(join(root, name), { recursive: true });
    repo.write({
      '.git/info/exclude': '.env\n*.o\nfile',
      '.env': 'now',
      'folder/x.o': 'now',
      file: 'now',
      'vendor/lib': 'now',
      plain: 'now',
    });
    repo.git('init', '--quiet', 'vendor');
    truncateSync(join(root, 'big'), 200 * 1024 * 1024);
    const { kept, changes } = await restoreCheckpoint(project, { id });
    expect(changes).toEqual([{ path: 'plain', kind: 'modified' }]);
    expect(kept).toEqual([
      { path: '.env', reason: 'ignored', blocks: '.env' },
      { path: 'big', reason: 'too large', blocks: 'big' },
      { path: 'file', reason: 'ignored', blocks: 'file/inner' },
      { path: 'folder/x.o', reason: 'ignored', blocks: 'folder' },
      { path: 'vendor', reason: 'nested repository', blocks: 'vendor/lib' },
    ]);
    for (const path of ['.env', 'folder/x.o', 'file', 'vendor/lib'])
      expect(readFileSync(join(root, path), 'utf8')).toBe('now');
    expect(statSync(join(root, 'big')).size).toBe(200 * 1024 * 1024);
  });

  test('a large file that keeps changing is skipped, a half-staged one restored, and the index untouched', async () => {
    const { repo, root, project, checkpoint } = await withTask({ a: 'committed' });
    repo.write({ a: 'staged', big: '' });
    repo.git('add', 'a');
    repo.write({ a: 'unstaged' });
    truncateSync(join(root, 'big'), 200 * 1024 * 1024);
    const git = fingerprintGitDir(repo);
    const { id, skipped } = await checkpoint();
    expect(skipped).toEqual([{ path: 'big', reason: 'too large' }]);
    repo.write({ a: 'later', big: 'small now' });
    expect((await restoreCheckpoint(project, { id })).kept).toEqual([{ path: 'big', reason: 'skipped then' }]);
    expect(textsOf(root)).toEqual({ a: 'unstaged', big: 'small now' });
    expect(fingerprintGitDir(repo)).toEqual(git);
  });

  test.each([true, false])('nothing is written through a linked folder (ignored: %s)', async (ignored) => {
    const { repo, root, project, checkpoint } = await withTask();
    const outside = createFolder({ a: 'outside' });
    repo.write({ 'src/a': 'then', 'src/b': 'then' });
    const { id } = await checkpoint();
    rmSync(join(root, 'src'), { recursive: true });
    symlinkSync(outside, join(root, 'src'));
    if (ignored) repo.write({ '.git/info/exclude': 'src' });
    await restoreCheckpoint(project, { id });
    expect(textsOf(outside)).toEqual({ a: 'outside' });
    expect(textsOf(root)).toEqual(ignored ? { src: outside } : { 'src/a': 'then', 'src/b': 'then' });
  });

  test('of two names for one file, as where case is ignored, neither is deleted', async () => {
    const { root, project, checkpoint } = await withTask({ Readme: '1' });
    const { id } = await checkpoint();
    if (!existsSync(join(root, 'readme'))) linkSync(join(root, 'Readme'), join(root, 'readme'));
    expect((await planRestore(project, { id })).changes).toEqual([]);
  });
});

test('private files and folders come back private, also after a chmod in the second of a checkpoint', async () => {
  const { repo, root, project, checkpoint } = await withTask({ a: '1', b: '1', c: '1' });
  repo.write({ key: 'secret', 'keys/one': 'secret' });
  await checkpoint();
  chmodSync(join(root, 'key'), 0o600);
  chmodSync(join(root, 'keys'), 0o700);
  const { id } = await checkpoint();
  for (const name of ['key', 'keys']) rmSync(join(root, name), { recursive: true });
  await restoreCheckpoint(project, { id });
  expect([modeOf(root, 'key'), modeOf(root, 'keys'), modeOf(root, 'keys/one')]).toEqual([
    0o600,
    0o700,
    modeOf(root, 'a'),
  ]);
});

test('mid-merge, with autocrlf and no identity, a file that a shell deleted comes back exactly', async () => {
  const { repo, root, project, checkpoint } = await withTask({ a: 'base\n', '.gitattributes': '* text=auto\n' });
  repo.git('switch', '--quiet', '--create', 'other');
  repo.commit('Theirs', { a: 'theirs\n' });
  repo.git('switch', '--quiet', 'main');
  repo.commit('Ours', { a: 'ours\n' });
  expect(() => repo.git('merge', 'other')).toThrow();
  repo.git('config', 'core.autocrlf', 'true');
  repo.write({ mixed: 'one\r\ntwo\n' });
  const [files, git] = [readDisk(root), fingerprintGitDir(repo)];
  const { id } = await checkpoint();
  execSync('/bin/rm a mixed', { cwd: root });
  await restoreCheckpoint(project, { id });
  expect([readDisk(root), fingerprintGitDir(repo)]).toEqual([files, git]);
});

test('folders that the restore empties go, and other empty ones stay', async () => {
  const { repo, root, project, checkpoint } = await withTask({ a: '1' });
  const { id } = await checkpoint();
  repo.write({ 'new/deep/file': 'x' });
  mkdirSync(join(root, 'empty'));
  await restoreCheckpoint(project, { id });
  expect(readdirSync(root).sort()).toEqual(['.git', 'a', 'empty']);
});

test('a checkpoint of another worktree and commit is restored here, and says so', async () => {
  const { repo, baton, checkpoint } = await withTask({ a: '1' });
  const { id } = await checkpoint();
  const other = addWorktree(repo, 'other');
  other.commit('Later', { a: '2' });
  const { warnings } = await restoreCheckpoint(baton.openProject(other.root), { id });
  expect(warnings.join(' ')).toMatch(/another worktree.*on main at \w+, and you are on other at/);
  expect(textsOf(other.root)).toEqual({ a: '1' });
});

describe('faults', () => {
  async function edited() {
    const world = await withTask({ a: 'a1', b: 'b1', 'c/d': 'd1' });
    const { id } = await world.checkpoint();
    const saved = textsOf(world.root);
    rmSync(join(world.root, 'c'), { recursive: true });
    world.repo.write({ a: 'a2', b: 'b2', c: 'a file', new: 'n', '.gitignore': 'data', data: 'precious' });
    return { ...world, id, saved, now: textsOf(world.root) };
  }

  test('an edit after the preview refuses the restore', async () => {
    const { repo, root, project, id, now } = await edited();
    const { digest } = await planRestore(project, { id });
    repo.write({ a: 'a3' });
    await expect(restoreCheckpoint(project, { id, digest })).rejects.toMatchObject({ code: 'tree_changed' });
    expect(textsOf(root)).toEqual({ ...now, a: 'a3' });
    expect(listCheckpoints(project)).toHaveLength(1);
  });

  test('an edit after the safety checkpoint is kept and named', async () => {
    const { repo, root, project, id, saved } = await edited();
    disk.beforeDraft = () => repo.write({ new: 'just typed' });
    disk.beforeRename = () => repo.write({ b: 'just typed' });
    const { kept } = await restoreCheckpoint(project, { id });
    expect(kept).toEqual(['new', 'b'].map((path) => ({ path, reason: 'changed meanwhile' })));
    expect(textsOf(root)).toEqual({ ...saved, b: 'just typed', new: 'just typed', data: 'precious' });
  });

  test.each([
    ['b1', undefined],
    ['b1', 'garbage'],
    ['b1', deflateSync('blob 2\0xx')],
    ['b2', deflateSync('blob 2\0xx')],
  ])('a lost or damaged object for %s stops it before any write', async (content, damage) => {
    const { root, project, checkpoint, id, now } = await edited();
    await checkpoint();
    const object = join(project.storeDir, 'objects', hashBlob(Buffer.from(content)).replace(/^../, '$&/'));
    rmSync(object);
    if (damage) writeFileSync(object, damage);
    // With an inventory, the safety checkpoint would notice the damage and store the file afresh.
    rmSync(join(project.storeDir, 'inventory'), { force: true });
    await expect(restoreCheckpoint(project, { id })).rejects.toMatchObject({ code: 'damaged_state' });
    expect(textsOf(root)).toEqual(now);
    expect(findInterruptedRestore(project)).toBeUndefined();
  });

  test('a full disk stops it before any write, and leaves no draft', async () => {
    const { root, project, id, now } = await edited();
    let drafts = 0;
    disk.beforeDraft = () => ++drafts === 3 && failWith('ENOSPC');
    await expect(restoreCheckpoint(project, { id })).rejects.toMatchObject({ code: 'ENOSPC' });
    expect(textsOf(root)).toEqual(now);
    expect(findInterruptedRestore(project)).toBeUndefined();
  });

  test.each(
    [1, 2, 3].flatMap((step) => [
      [step, 'finished'],
      [step, 'undone'],
    ]),
  )('stopped at write %i, it can be %s', async (step, how) => {
    const { root, baton, project, id, saved, now } = await edited();
    let writes = 0;
    disk.beforeRename = () => ++writes === step && failWith('EIO');
    await expect(restoreCheckpoint(project, { id })).rejects.toMatchObject({ code: 'restore_interrupted' });
    expect(findInterruptedRestore(project)).toMatchObject({ checkpointId: id });
    await expect(restoreCheckpoint(project, { id })).rejects.toMatchObject({ hint: expect.stringContaining('--undo') });
    if (step === 1) expect((await baton.launch(['run', 'claude'])).screen).toContain('baton recover --finish');
    await (how === 'finished' ? finishRestore : undoRestore)(project);
    expect(textsOf(root)).toEqual(how === 'finished' ? { ...saved, data: 'precious' } : now);
    expect(findInterruptedRestore(project)).toBeUndefined();
  });
});
