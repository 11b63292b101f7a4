import { expect, test } from 'vitest';
import { createCheckpoint } from '../../src/core/checkpoints/create.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { setUp } from '../tui/harness.tsx';

test('a checkpoint shows what changed since the one before', async () => {
  const { repo, project, open } = setUp();
  await startTask(project, { title: 'Trace' });
  await createCheckpoint(project, { note: 'at the start' });
  repo.write({ 'README.md': 'one\nthree\n' });
  await createCheckpoint(project, { note: 'shorter', decisions: ['drop two'] });
  const ui = await open();
  ui.type('4');
  await ui.sees(/decided +drop two[\s\S]*▌README.md[\s\S]*-two/);
  ui.type('j\r');
  await ui.sees(/Put the cursor on a session[\s\S]*the task's first checkpoint/);
  expect(ui.screen()).not.toContain('README.md');
});

test('a session shows how it ended and what it changed', async () => {
  const { sandbox, project, open } = setUp();
  await startTask(project, { title: 'Trace' });
  await sandbox.launch(['switch', 'codex'], [{ write: 'made.txt', text: 'by codex\n' }, { exit: 3 }]);
  const ui = await open();
  await ui.sees(/Last session[\s\S]*A made.txt/);
  ui.type('4j');
  await ui.sees(/Session 1, Codex[\s\S]*exited with code 3[\s\S]*delivered by a hook[\s\S]*\+by codex/);
  ui.type('j');
  await ui.sees(/Handoff 1[\s\S]*To +Codex, session 1/);
});
