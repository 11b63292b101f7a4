import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { expect, test, vi } from 'vitest';
import { createCheckpoint } from '../../src/core/checkpoints/create.ts';
import { listTasks } from '../../src/core/tasks/read.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { updateTask } from '../../src/core/tasks/update.ts';
import { KEYS } from '../support/terminal.ts';
import { setUp } from './harness.tsx';

const HOSTILE = `\x1b]0;owned\x07\x1b[2J\x1b[5m\u202e日本語 👩‍👩‍👧 ${'wide '.repeat(40)}`;

test.each([
  [60, 16],
  [80, 24],
  [160, 50],
])('at %ix%i every screen and dialog fills the window exactly, and text stays text', async (columns, rows) => {
  const { repo, project, open } = setUp();
  const many = Array.from({ length: 30 }, (_, index) => `${index} ${HOSTILE}`);
  await startTask(project, { title: HOSTILE, objective: many.join('\n'), doneWhen: HOSTILE, constraints: many });
  updateTask(project, { remaining: many, issues: many, work: HOSTILE });
  await createCheckpoint(project, {});
  repo.commit(HOSTILE);
  repo.write({ 'a\x1b[5m"名前".txt': `${HOSTILE}\n\ttabbed\n` });
  await createCheckpoint(project, { note: HOSTILE });
  const ui = await open([columns, rows]);

  const views = {
    1: '1 changed',
    2: 'Task #1',
    3: /\+2 -0/,
    4: /\+2 -0/,
    5: 'would get',
    6: 'No jobs',
    7: 'signed in',
    '1x': '─ Switch',
    '1c': '─ Checkpoint',
    '1e': '─ Edit task',
    '1m': '─ Mark as done',
    '1C': '─ Complete task',
    '1?': '─ Keys',
    '1:': '─ Commands',
  };
  for (const [keys, sign] of Object.entries(views)) {
    ui.type(keys);
    await ui.sees(sign);
    const lines = ui.screen().split('\n');
    expect(lines, keys).toHaveLength(rows);
    for (const line of lines.slice(3, -1)) expect(stringWidth(line), `${keys}: ${line}`).toBe(columns);
    // biome-ignore lint/suspicious/noControlCharactersInRegex: only the theme's own codes may be left
    expect(ui.coloured().replace(/\x1b\[(?!5m)[\d;]+m|\n/g, '')).not.toMatch(/[\p{Cc}\u202e]/u);
    if (keys.length > 1) ui.type(KEYS.ctrlC);
  }
});

test('a tiny window gets a notice, takes no commands, and recovers', async () => {
  const { project, open } = setUp();
  const ui = await open([59, 16]);
  await ui.sees('It is 59x16, and baton needs 60x16');
  ui.type('NUnseen\r');
  await ui.resize(60, 16);
  await ui.sees('Welcome');
  expect(listTasks(project)).toEqual([]);
});

test('under NO_COLOR there is no colour, and the cursor still shows', async () => {
  const { project, open } = setUp();
  await startTask(project, { title: 'Plain' });
  vi.stubEnv('NO_COLOR', '1');
  const ui = await open();
  ui.type('2');
  await ui.sees('Task #1');
  expect(ui.coloured()).toContain('\x1b[7m● #1 Plain');
  expect(ui.coloured()).not.toMatch(/\[[349]\dm/);
});

test('looking at every screen creates no state, and each empty one says what to press', async () => {
  const { repo, sandbox, open } = setUp({ providers: [] });
  const ui = await open();
  const signs = [
    'N  start a task',
    'No tasks yet',
    'Worktrees',
    'c  take a checkpoint',
    'no brief',
    'No jobs',
    'npm i',
  ];
  for (const [index, sign] of signs.entries()) {
    ui.type(String(index + 1));
    await ui.sees(sign);
  }
  expect(existsSync(join(repo.root, '.git/baton'))).toBe(false);
  expect(readdirSync(sandbox.home)).toEqual(['bin']);
});
