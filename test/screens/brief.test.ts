import { expect, test } from 'vitest';
import { previewBrief } from '../../src/core/handoffs/preview.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { updateTask } from '../../src/core/tasks/update.ts';
import { setUp } from '../tui/harness.tsx';

test("p shows the next provider's brief and its size, and follows the journal", async () => {
  const { project, open } = setUp();
  await startTask(project, { title: 'Brief me', constraints: ['Never log a token'] });
  const ui = await open([120, 50]);
  ui.type('p');
  await ui.sees(`${(await previewBrief(project, { provider: 'claude' })).bytes} of 16000 bytes`);
  expect(ui.screen()).toMatch(/What Claude Code would get[\s\S]*Never log a token/);
  expect(ui.screen()).toContain('Nothing is left out');

  updateTask(project, { decisions: Array.from({ length: 200 }, (_, index) => `${index} ${'because '.repeat(30)}`) });
  await ui.sees(/Left out[\s\S]*! \d+ decisions/);
});
