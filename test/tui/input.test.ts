import { expect, test } from 'vitest';
import { listTasks, showTask } from '../../src/core/tasks/read.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { closeTask } from '../../src/core/tasks/status.ts';
import { KEYS } from '../support/terminal.ts';
import { setUp } from './harness.tsx';

test('keys typed ahead in one read pass through several dialogs in order', async () => {
  const { project, open } = setUp();
  const ui = await open();
  ui.type('NRotate\tthe tokens\rnfirst\rnsecond\rm\rc\r4');
  await ui.sees(/─ Checkpoint 1 ─/);
  expect(showTask(project)).toMatchObject({
    title: 'Rotate',
    objective: 'the tokens',
    progress: { done: [{ text: 'first' }], remaining: [{ text: 'second' }] },
  });
});

test('a paste fires no shortcut, and keeps its lines in a field', async () => {
  const { project, open } = setUp();
  const ui = await open();
  ui.paste('Nnot a task\rq');
  await ui.sees('The paste was ignored');
  expect(listTasks(project)).toEqual([]);

  const objective = `line one\n\tline two\n${'long '.repeat(28_000)}end`;
  ui.type('NPasted\t');
  ui.paste(objective.replaceAll('\n', '\r'));
  ui.type(KEYS.enter);
  await ui.sees('Started #1 Pasted');
  expect(showTask(project).objective).toBe(objective);
});

test('editing keys work as a terminal sends them', async () => {
  const { project, open } = setUp();
  const ui = await open();
  ui.type('Nwrong\x15two 日本語👍🏽\x7f\x01one \x1b[1;5C!\x1b[F three four\x17\x1bb\x1b[3~T\r');
  await ui.sees('Started');
  expect(showTask(project).title).toBe('one two! 日本語 Three');
});

test('Esc followed at once by a key is two keys', async () => {
  const ui = await setUp().open();
  ui.type('N\x1b6');
  await ui.sees('No jobs');
  expect(ui.screen()).not.toContain('─ New task');
});

test('a form keeps its text when it is refused', async () => {
  const { project, open } = setUp();
  await startTask(project, { title: 'Soon over' });
  const ui = await open();
  ui.type('d\r');
  await ui.sees('Decision is empty');
  ui.type('Keep this');
  closeTask(project, 'completed');
  ui.type(KEYS.enter);
  await ui.sees('Task 1 is completed');
  expect(ui.screen()).toMatch(/Decision +Keep this/);
});

test('a form writes to the task that it was opened on', async () => {
  const { project, open } = setUp();
  await startTask(project, { title: 'First' });
  const ui = await open();
  ui.type('ia leak');
  await startTask(project, { title: 'Second' });
  ui.type(KEYS.enter);
  await ui.sees('Saved in the journal');
  expect(showTask(project, 1).progress.issues).toMatchObject([{ text: 'a leak' }]);
  expect(showTask(project, 2).journal).toEqual([]);
});

test('the palette finds and runs a command, and says why one cannot run', async () => {
  const ui = await setUp().open();
  ui.type(KEYS.ctrlP, 'decision\r');
  await ui.sees(/× Record a decision[\s\S]*There is no task here/);
  ui.type(KEYS.ctrlU, 'jobs go\r');
  await ui.sees('No jobs');
});

test("help lists the screen's own keys, and scrolls to the rest", async () => {
  const ui = await setUp().open([80, 24]);
  ui.type('5?');
  await ui.sees(/y +Copy the brief/);
  expect(ui.screen()).not.toContain('Previous screen');
  ui.type(KEYS.pageDown, KEYS.pageDown, KEYS.pageDown);
  await ui.sees('Previous screen');
});
