import { expect, test } from 'vitest';
import { listCheckpoints } from '../../src/core/checkpoints/read.ts';
import { showTask } from '../../src/core/tasks/read.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { updateTask } from '../../src/core/tasks/update.ts';
import { setUp } from '../tui/harness.tsx';

test('the first frame has the task on it, before Git has answered', async () => {
  const { project, open } = setUp();
  await startTask(project, { title: 'Rotate tokens', doneWhen: 'the suite passes' });
  const ui = await open();
  expect(ui.frames[0]).toContain('the suite passes');
  expect(ui.frames[0]).not.toContain('clean');
  await ui.sees('shop  main  clean');
});

test("another process's first write and a working-tree edit show by themselves", async () => {
  const { repo, project, open } = setUp();
  const ui = await open();
  await ui.sees('Welcome');
  await startTask(project, { title: 'From elsewhere' });
  updateTask(project, { remaining: ['second'], completed: ['first'], work: 'second', issues: ['flaky'] });
  repo.write({ 'src/new.ts': '' });
  await ui.sees('? src/new.ts');
  await ui.sees(/#1 From elsewhere[\s\S]*1 of 2 done[\s\S]*✓ first[\s\S]*▸ second[\s\S]*! flaky/);
});

test('with more steps than rows, the planned ones show first', async () => {
  const { project, open } = setUp();
  const named = (name: string) => Array.from({ length: 40 }, (_, index) => `${name} ${index}`);
  await startTask(project, { title: 'Long' });
  updateTask(project, { completed: named('finished'), remaining: named('ahead') });
  const ui = await open([80, 24]);
  await ui.sees(/40 of 80 done[\s\S]*✓ finished 39.*\n.*· ahead 0 [\s\S]*and \d+ more/);
});

test('c asks a newcomer for a title, and then saves what was typed', async () => {
  const { project, open } = setUp();
  const ui = await open();
  ui.type('c');
  await ui.sees('What are you working on?');
  ui.type('Fix login\r', 'halfway\tuse cookies\t3 fail\r');
  await ui.sees('Checkpoint 1 saved');
  expect(listCheckpoints(project)).toMatchObject([{ note: 'halfway' }]);
  expect(showTask(project).progress).toMatchObject({
    decisions: [{ text: 'use cookies' }],
    tests: [{ text: '3 fail' }],
  });
});

test('x preselects an installed provider, and gives the reason for one that is not', async () => {
  const { project, open } = setUp({ providers: ['codex'] });
  await startTask(project, { title: 'Switch me' });
  const ui = await open();
  ui.type('x');
  await ui.sees(/▸ Codex +starts a new conversation.*\n.*Any other agent.*\n.*× 6 more +not installed/);
  ui.type('jj\r');
  await ui.sees('Screen 7 says how to install claude');
});
