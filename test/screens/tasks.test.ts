import { expect, test } from 'vitest';
import { showTask } from '../../src/core/tasks/read.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { KEYS } from '../support/terminal.ts';
import { setUp } from '../tui/harness.tsx';

async function withTasks() {
  const { project, open } = setUp();
  for (const title of ['Apples', 'Bananas', 'Cherries'])
    await startTask(project, { title, objective: `All about ${title}` });
  const ui = await open([110, 50]);
  ui.type('2');
  await ui.sees('All about Cherries');
  return { project, ui };
}

test('the preview follows the cursor, which stays on its task when another pushes in', async () => {
  const { project, ui } = await withTasks();
  ui.type('j');
  await ui.sees('All about Bananas');
  await startTask(project, { title: 'Dates' });
  await ui.sees('3 of 4');
  expect(ui.screen()).toContain('All about Bananas');
});

test('the filter narrows the list, and Esc clears it', async () => {
  const { ui } = await withTasks();
  ui.type('/APP\r');
  await ui.sees(/Tasks \/APP[\s\S]*All about Apples[\s\S]*1 of 1/);
  ui.type('/q');
  await ui.sees('Nothing matches');
  ui.type(KEYS.escape);
  await ui.sees('of 3');
});

test('every journal key writes to the task under the cursor', async () => {
  const { project, ui } = await withTasks();
  ui.type('G', 'npeel\r', 'ncore\r', 'wslicing\r', 'duse a knife\tit is quick\r', 'ibruised\r', 'iwormy\r');
  ui.type(
    'mcore\r',
    'uwormy\r',
    'Acno peeler\r',
    'Arthin slices\r',
    'Apblender\tmush\r',
    'Afrecipe.md\r',
    'Anfor Sunday\r',
  );
  await ui.sees(/Notes {2}1[\s\S]*for Sunday/);
  expect(showTask(project, 1).progress).toMatchObject({
    work: { text: 'slicing' },
    remaining: [{ text: 'peel' }],
    done: [{ text: 'core' }],
    decisions: [{ text: 'use a knife', reason: 'it is quick' }],
    issues: [{ text: 'bruised' }],
    constraints: [{ text: 'no peeler' }],
    requirements: [{ text: 'thin slices' }],
    rejected: [{ text: 'blender', reason: 'mush' }],
    files: [{ text: 'recipe.md' }],
  });
  expect(showTask(project, 3).journal).toEqual([]);
});

test('a task is edited, activated, completed, reopened and cancelled', async () => {
  const { project, ui } = await withTasks();
  ui.type('je, ripe\t\tthey are yellow\r', 'a');
  await ui.sees('#2 Bananas, ripe is now the active task');
  expect(showTask(project)).toMatchObject({ id: 2, objective: 'All about Bananas', doneWhen: 'they are yellow' });
  ui.type('Cy', 'n');
  await ui.sees('Task #2 is completed. Press a to reopen it.');
  ui.type('a', 'Xn');
  await expect.poll(() => showTask(project, 2)).toMatchObject({ status: 'in_progress', active: true });
  ui.type('X\r');
  await ui.sees('Task #2 is cancelled');
  expect(showTask(project, 2).status).toBe('cancelled');
});
