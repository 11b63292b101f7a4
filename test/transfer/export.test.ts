import { readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { decodeParcel } from '../../src/core/transfer/decode.ts';
import { GOAL, unwatchedRepo } from '../support/conversation.ts';
import { fingerprintGitDir } from '../support/repo.ts';
import { twoMachines } from './support.ts';

const parcelIn = (file: string) => decodeParcel(readFileSync(file));
const pathsIn = (file: string) => parcelIn(file).files.map(({ path }) => path);

describe('export', () => {
  it('writes an owner-only file outside the snapshot, and takes a checkpoint only when the worktree moved on', () => {
    const { home } = twoMachines();
    home.write({ 'a.txt': 'edited\n' });
    const before = fingerprintGitDir(home);
    const [first, second] = [home.baton.json('export'), home.baton.json('export')];
    expect(statSync(first.file).mode & 0o777).toBe(0o600);
    expect(second).toMatchObject({ checkpointId: first.checkpointId, files: [{ path: 'a.txt' }], warnings: [] });
    expect(fingerprintGitDir(home)).toEqual(before);
    home.commit('Not pushed');
    const third = home.baton.json('export');
    expect(third.checkpointId).toBe(first.checkpointId + 1);
    expect(third.warnings).toEqual([expect.stringContaining('on no remote branch')]);
  });

  it('replaces a file only when told to, and never packs an earlier export', () => {
    const { home } = twoMachines();
    expect(home.baton.run('export', '-o', 'a.txt')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--force'),
    });
    expect(home.read('a.txt')).toBe('a\n');
    expect(home.baton.run('export', '-o', 'task.baton').stderr).toContain('inside the worktree');
    const again = home.baton.json('export', '-o', 'task.baton', '--force');
    expect(again).toMatchObject({ files: [], skipped: [{ path: 'task.baton', reason: 'a baton export' }] });
  });

  it('names what it leaves out, and sends no skipped file as a deletion', () => {
    const { home } = twoMachines();
    const key = `-----BEGIN OPENSSH PRIVATE KEY-----\n${'b3BlbnNzaC1r'.repeat(6)}\n`;
    home.write({ '.env': 'A=1\n', '.env.example': 'A=\n', deploy: key });
    truncateSync(join(home.root, 'b.txt'), 51 * 1024 * 1024);
    const { file, skipped } = home.baton.json('export');
    expect(pathsIn(file)).toEqual(['.env.example']);
    expect(skipped.map(Object.values)).toEqual([
      ['b.txt', 'too large'],
      ['.env', 'looks like a secret'],
      ['deploy', 'looks like a secret'],
    ]);
    const asked = home.baton.json('export', '--include-secrets');
    expect(pathsIn(asked.file)).toEqual(['.env', '.env.example', 'deploy']);
    expect(asked.warnings[0]).toContain('.env looks like a secret');
  });

  it('takes a task that is not active from its last checkpoint, without converted line endings', () => {
    const { home } = twoMachines(undefined, '--config', 'core.autocrlf=true');
    home.write({ 'a.txt': 'first task\r\n' });
    rmSync(join(home.root, 'c.txt'));
    home.baton.json('checkpoint', 'create');
    home.baton.json('task', 'start', 'Another');
    home.write({ 'other.txt': 'second task\n' });
    expect(pathsIn(home.export('1'))).toEqual(['a.txt', 'c.txt']);
  });

  it('turns stored escape codes into symbols, so that its own file is accepted', () => {
    const { home } = twoMachines();
    home.baton.json('task', 'update', '--add-issue', '\x1b[31mred');
    expect(parcelIn(home.export()).entries.at(-1)?.text).toBe('␛[31mred');
  });
});

describe('instructions that live only in logs', () => {
  const RULES = [
    'Never write refresh tokens to the audit log.',
    'Always run migrations inside one transaction.',
  ] as const;
  function adopted() {
    const { baton, log } = unwatchedRepo();
    log().user(GOAL).agent('The walrus cache is the culprit.').user(RULES[0]).agent('Noted.').user(RULES[1]).save();
    baton.json('session', 'adopt');
    return { baton, file: join(baton.home, 'task.baton') };
  }
  const pinnedIn = (file: string) => parcelIn(file).entries.map(({ text }) => text);

  it('are listed on standard error without a terminal, and stay out', () => {
    const { baton, file } = adopted();
    const { stderr } = baton.run('export', '-o', file);
    for (const rule of RULES) expect(stderr).toContain(rule);
    expect(readFileSync(file, 'utf8')).not.toMatch(/audit log|migrations|walrus/);
    expect(baton.run('export', '--no-pin').stderr).not.toContain(RULES[0]);
  });

  it('are pinned once by --pin', () => {
    const { baton } = adopted();
    baton.json('export', '--pin');
    expect(pinnedIn(baton.json('export', '--pin').file)).toEqual(RULES);
  });

  it('can be chosen by number', async () => {
    const { baton, file } = adopted();
    const terminal = baton.open(['export', '-o', file], [], { columns: 200 });
    await terminal.waitFor('Pin them');
    terminal.type('2\r');
    await terminal.waitForExit();
    expect(pinnedIn(file)).toEqual([RULES[1]]);
  });
});

it.each([
  [[], { 'a.txt': 'good\n' }],
  [['a.txt'], { 'a.txt': 'good\n', 'new.txt': 'later\n' }],
])('exports a closed task as its restore of %j left it', (paths, expected) => {
  const { home } = twoMachines();
  home.write({ 'a.txt': 'good\n' });
  home.baton.json('checkpoint', 'create');
  home.write({ 'a.txt': 'BAD\n', 'new.txt': 'later\n' });
  home.baton.json('checkpoint', 'restore', '1', ...paths, '--yes');
  home.baton.json('task', 'complete');
  const { files } = parcelIn(home.export('1'));
  expect(Object.fromEntries(files.map(({ path, content }) => [path, String(content)]))).toEqual(expected);
});

it.each(['--assume-unchanged', '--skip-worktree'])('exports and names an edit that %s hides', (flag) => {
  const { home } = twoMachines();
  home.git('update-index', flag, 'a.txt', 'b.txt');
  home.write({ 'a.txt': 'edited\n' });
  expect(home.baton.json('export')).toMatchObject({
    files: [{ path: 'a.txt' }],
    warnings: [expect.stringContaining('a.txt has changes')],
  });
  home.baton.json('task', 'complete');
  expect(pathsIn(home.export('1'))).toEqual(['a.txt']);
});
