import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';

const texts = (entries: { text: string }[]) => entries.map(({ text }) => text);

function started(...flags: string[]) {
  const repo = createRepo({ 'a.txt': 'a\n' });
  const baton = createSandbox(repo.root);
  return { repo, baton, task: baton.json('task', 'start', 'Rotate tokens', ...flags) };
}

it('starts a task without init, and finds it from a subfolder', () => {
  const { repo, baton, task } = started('-o', 'Goal', '-r', 'R1', '-r', 'R2', '-c', 'C1', '--done-when', 'Green');
  expect(task).toMatchObject({
    id: 1,
    objective: 'Goal',
    doneWhen: 'Green',
    baseCommit: repo.git('rev-parse', 'HEAD'),
  });
  mkdirSync(join(repo.root, 'sub'));
  expect(texts(baton.json('-C', 'sub', 'task', 'show').journal)).toEqual(['R1', 'R2', 'C1']);
  expect(baton.json('task', 'list', '-C', 'sub')).toMatchObject([{ id: 1, active: true }]);
});

it('closes steps by id or text, and keeps every entry', () => {
  const { baton } = started();
  baton.json('task', 'update', ...['One', 'Two', 'Three'].flatMap((step) => ['--add-remaining', step]), '-w', 'two');
  baton.json('task', 'update', '--add-completed', 'TWO', '--add-completed', '#2', '--add-completed', 'Unplanned');
  const { progress, journal } = baton.json('task', 'show');
  expect(texts(progress.remaining)).toEqual(['Three']);
  expect(texts(progress.done)).toEqual(['Two', 'One', 'Unplanned']);
  expect(progress.work).toBeNull();
  expect(texts(journal).slice(0, 4)).toEqual(['two', 'One', 'Two', 'Three']);
});

it('saves nothing when one part of an update is refused', () => {
  const { baton } = started();
  const { code, stderr } = baton.run('task', 'update', '--add-issue', 'Kept?', '--resolve', '99');
  expect(code).toBe(1);
  expect(stderr).toContain('no open entry 99');
  expect(baton.json('task', 'show').journal).toEqual([]);
});

it('keeps the text that an edit replaces', () => {
  const { baton } = started('-o', 'First wording');
  baton.json('task', 'update', '--objective', 'Second wording');
  expect(baton.json('task', 'show')).toMatchObject({
    objective: 'Second wording',
    journal: [{ kind: 'revision', text: 'First wording', reason: 'objective' }],
  });
});

it('completes, filters in any letter case, and reopens', () => {
  const { baton } = started();
  baton.json('task', 'start', '--title', 'Later', '--no-set-active');
  expect(baton.json('task', 'complete')).toMatchObject({ id: 1, status: 'completed' });
  expect(baton.json('task', 'list', '-s', 'PENDING')).toMatchObject([{ id: 2 }]);
  expect(baton.run('task', 'update', '1', '-w', 'x').stderr).toContain('baton task activate 1');
  expect(baton.run('task', 'show').stderr).toContain('No task is active');
  expect(baton.json('task', 'activate', '1').status).toBe('in_progress');
});

it('limits a list and says so', () => {
  const { baton } = started();
  baton.json('task', 'start', 'Second');
  expect(baton.run('task', 'list', '-n', '1').stderr).toContain('--all');
  expect(baton.json('task', 'list', '-l', '1')).toHaveLength(1);
  expect(baton.json('task', 'list', '-n', '1', '--all')).toHaveLength(2);
});

it("takes CortexShift's spellings", () => {
  const { baton } = started();
  baton.json('task', 'update', '--current-work', 'W', '--add-known-issue', 'I1', '--add-issue', 'I2');
  baton.json('checkpoint', 'create', '--test-summary', '3 pass');
  const { progress } = baton.json('task', 'show');
  expect([progress.work.text, ...texts(progress.issues), ...texts(progress.tests)]).toEqual([
    'W',
    'I1',
    'I2',
    '3 pass',
  ]);
  baton.json('task', 'update', '--clear-current-work');
  expect(baton.json('task', 'show').progress.work).toBeNull();
  const { id } = baton.json('repo', 'snapshot');
  expect(baton.json('repo', 'snapshots')[0].id).toBe(baton.json('repo', 'show', String(id)).id);
  expect(baton.json('init', '--name', 'Shop')).toMatchObject({ name: 'Shop', created: false });
});

it('lands all of twelve writers, even as the first writes', async () => {
  const baton = createSandbox(createRepo({ 'a.txt': 'a\n' }).root);
  const twelve = (args: (index: number) => string[]) =>
    Promise.all(Array.from({ length: 12 }, (_, index) => baton.runAsync(...args(index))));
  const starts = await twelve((index) => ['task', 'start', `Task ${index}`]);
  const updates = await twelve((index) => ['task', 'update', '1', '--add-decision', `Decision ${index}`]);
  expect([...starts, ...updates].map(({ stderr }) => stderr).join('')).toBe('');
  expect(baton.json('task', 'list')).toHaveLength(12);
  expect(new Set(texts(baton.json('task', 'show', '1').journal)).size).toBe(12);
});

it('never prints an escape code from a title or a path', () => {
  const repo = createRepo({ 'a.txt': 'a\n' });
  repo.write({ 'x\x1b[2Jy.txt': '' });
  const baton = createSandbox(repo.root);
  const hostile = 'Red \x1b[31m\x1b]0;owned\x07\x9b2J';
  const commands = [
    ['task', 'start', hostile, '-c', hostile],
    ['checkpoint', 'create', '-n', hostile],
    ['task', 'list'],
    ['task', 'show'],
    ['task', 'show', '--json'],
    ['status'],
    ['repo', 'status'],
    ['checkpoint', 'latest'],
    ['handoff', 'preview'],
    ['run', hostile],
    [hostile],
  ];
  for (const args of commands) {
    const { stdout, stderr } = baton.run(...args);
    expect(stdout + stderr).toMatch(/Red|Saved|2Jy/);
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
  }
  expect(baton.json('task', 'show').title).toBe(hostile);
});

it('masks a key before storing it', () => {
  const key = `sk-ant-api03-${'Zq8x'.repeat(12)}`;
  const { task } = started('-o', `Use ${key} for now`);
  expect(task.objective).toMatch(/^Use \[secret.*] for now$/);
});

it('exits 2 for bad usage, and suggests the near miss', () => {
  const { baton } = started();
  expect(baton.run('swich')).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean switch') });
  for (const args of [
    ['task', 'update'],
    ['task', 'show', 'abc'],
    ['task', 'list', '-s', 'nope'],
    ['run', 'codex', '--json'],
  ]) {
    expect(baton.run(...args).code).toBe(2);
  }
});

it('takes an objective too long for an argument from a file', () => {
  const { repo, baton } = started();
  const objective = `# Big\n${'word '.repeat(28_000)}END`;
  repo.write({ 'goal.md': `\ufeff${objective.replace('\n', '\r\n')}\r\n` });
  expect(baton.json('task', 'start', '--file', 'goal.md')).toMatchObject({ title: 'Big', objective });
  expect(baton.run('task', 'update', '--file', 'missing.md').stderr).toContain('cannot be read');
});

it('opens a step again when its completion is resolved', () => {
  const { baton } = started();
  baton.json('task', 'update', '--add-remaining', 'One');
  baton.json('task', 'update', '--add-completed', '1');
  baton.json('task', 'update', '--resolve', '2');
  expect(baton.json('task', 'show').progress).toMatchObject({ remaining: [{ text: 'One' }], done: [] });
});

it('makes no task for a start that is refused', () => {
  const { baton } = started();
  expect(
    baton.run('start', 'claude', '--objective', 'New', '--replace-active', '--', '--resume', 'x').stderr,
  ).toContain('--resume');
  expect(baton.json('task', 'list')).toHaveLength(1);
});
