import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startTask } from '../../src/core/tasks/start.ts';
import { setUp } from '../tui/harness.tsx';

test('it shows version and login, or how to install', async () => {
  const ui = await setUp({ providers: ['claude'] }).open();
  ui.type('7');
  await ui.sees(/Version +0\.0\.1[\s\S]*✓ signed in[\s\S]*Hooks +not installed/);
  ui.type('j\r');
  await ui.sees(/! Codex is not installed[\s\S]*npm install -g @openai\/codex/);
});

test('no provider is run until this screen is opened', async () => {
  const { sandbox, project, open } = setUp({ providers: ['claude'] });
  const trace = join(sandbox.home, 'was-run');
  writeFileSync(join(sandbox.bin, 'claude'), `#!/bin/sh\n: > '${trace}'\n`);
  await startTask(project, { title: 'Quiet' });
  const ui = await open();
  ui.type('5');
  await ui.sees('What Claude Code would get');
  expect(existsSync(trace)).toBe(false);
  ui.type('7');
  await ui.sees('version unknown');
  expect(existsSync(trace)).toBe(true);
});

test('a broken settings file is reported where the providers would be', async () => {
  const { repo, open } = setUp();
  repo.write({ '.baton.yml': 'provider: [' });
  const ui = await open();
  ui.type('7');
  await ui.sees(/\.baton\.yml[\s\S]*r {2}try again/);
});
