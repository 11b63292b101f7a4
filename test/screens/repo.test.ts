import { expect, test } from 'vitest';
import { startTask } from '../../src/core/tasks/start.ts';
import { addWorktree, createFolder, createRepo, fingerprintGitDir } from '../support/repo.ts';
import { setUp } from '../tui/harness.tsx';

test("it shows coloured diffs, the task's commits and the worktrees, and writes nothing", async () => {
  const { repo, project, open } = setUp();
  await startTask(project, { title: 'Browse' });
  repo.commit('Add the list', { 'list.txt': 'milk\n' });
  addWorktree(repo, 'spare');
  repo.write({ 'README.md': 'one\nTWO\nthree\n' });
  const before = fingerprintGitDir(repo);
  const ui = await open();
  ui.type('3');
  await ui.sees('+TWO');
  expect(ui.coloured()).toContain('\x1b[31m-two');
  expect(ui.coloured()).toContain('\x1b[32m+TWO');
  await ui.sees(/Commits in this task {2}1[\s\S]*Worktrees {2}2/);
  ui.type('j');
  await ui.sees(/Ada Tester[\s\S]*\+milk/);
  ui.type('G');
  await ui.sees(/Branch +spare/);
  expect(fingerprintGitDir(repo)).toEqual(before);
});

test('a long diff scrolls, and keeps its place when the file changes again', async () => {
  const { repo, open } = setUp();
  const lines = Array.from({ length: 20_000 }, (_, index) => `row ${index + 1}\n`).join('');
  repo.write({ 'big.txt': lines });
  const ui = await open();
  ui.type('3');
  await ui.sees('+20000 -0');
  ui.type('\t', 'G');
  await ui.sees('+row 20000');
  repo.write({ 'big.txt': lines.replace('row 19999', 'edited again') });
  await ui.sees('+edited again');
});

test('it works before the first commit', async () => {
  const repo = createRepo();
  repo.write({ 'first.txt': 'hello\n' });
  const ui = await setUp({ root: repo.root }).open();
  ui.type('3');
  await ui.sees('+hello');
});

test('a plain folder is explained', async () => {
  const ui = await setUp({ root: createFolder() }).open();
  ui.type('3');
  await ui.sees('This folder is not a Git repository');
});

test('a missing Git is explained', async () => {
  const ui = await setUp({ programs: [] }).open();
  ui.type('3');
  await ui.sees(/Git was not found[\s\S]*r {2}try again/);
});
