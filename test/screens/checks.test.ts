import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createCheckpoint } from '../../src/core/checkpoints/create.ts';
import { readChecks } from '../../src/core/checks/read.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { setUp } from '../tui/harness.tsx';

const ESCAPE = '\x1b';
const programs = ['git', 'ps', 'sh', 'stty', 'sleep', 'seq'];

async function withChecks(settings: string) {
  const world = setUp({ programs });
  world.repo.write({ '.baton.yml': settings });
  await startTask(world.project, { title: 'Trace' });
  return { ...world, ui: await world.open() };
}

test('results stand apart, go stale with each edit, and keep their output', async () => {
  const { repo, project, ui } = await withChecks('test: echo all good\nchecks:\n  lint: echo bad comma; exit 2\n');
  await createCheckpoint(project, { testReport: 'e2e is green' });
  ui.type('t');
  await ui.sees(/✓ test +passed, fresh[\s\S]*× lint +failed with exit code 2, fresh[\s\S]*all good[\s\S]*run again/);
  ui.type('q');
  await ui.sees(/Verified.*\n.*✓ test +passed, fresh.*\n.*× lint +failed, fresh.*\n.*Reported.*\n.*e2e is green/);

  // Git's status is the same after this edit as before it.
  repo.write({ '.baton.yml': 'test: echo changed\n' });
  await ui.sees(/\? test +passed, stale.*\n.*\.baton\.yml/);
  ui.type('Tj\r');
  await ui.sees(/Verified: lint[\s\S]*1 file since: .baton.yml[\s\S]*│ bad comma/);
  ui.type('qCy');
  await ui.sees('Task #1 is completed. No fresh check passes.');
});

test('a check that writes files is void', async () => {
  const { ui } = await withChecks('test: echo x > made.txt\n');
  ui.type('t');
  await ui.sees(/void: made.txt changed during the run[\s\S]*run again/);
  ui.type('q');
  await ui.sees(/\? test +passed, void.*\n.*made.txt/);
});

test.each([ESCAPE, '\x03', '\r\x03'])('%j ends the command, and records nothing', async (keys) => {
  const { project, sandbox, ui } = await withChecks('test: echo $$ > ~/pid; echo begun; exec sleep 600\n');
  ui.type('t');
  await ui.sees(/▸ test +running[\s\S]*│ begun/);
  ui.type(...keys);
  await ui.sees(/! test +cancelled|Cancelled\. The unfinished/);
  expect(() => process.kill(Number(readFileSync(join(sandbox.home, 'pid'), 'utf8')), 0)).toThrow();
  expect(await readChecks(project)).toEqual([]);
});

test('quitting and launching ask while a check runs', async () => {
  const { sandbox, ui } = await withChecks('test: sleep 600\n');
  ui.type('t\r');
  await ui.sees(/Checking test 0:0\d/);
  ui.type('q');
  await ui.sees('Cancel it and quit');
  ui.type('nx\r');
  await ui.sees('Cancel it and start Claude Code');
  ui.type('nt');
  await ui.sees(/▸ test +running/);
  expect(sandbox.launches()).toEqual([]);
});

test('a flood of output is bounded, drawn in few frames, and scrolls', async () => {
  const { ui } = await withChecks('test: seq 100000\n');
  ui.type('t');
  await ui.sees(/│ 100000 [\s\S]*run again/);
  ui.type('g');
  await ui.sees(/… \d+ earlier lines were dropped/);
  expect(ui.frames.length).toBeLessThan(500);
});

test("a manifest's command is asked about once", async () => {
  const { repo, sandbox, project, open } = setUp({ programs });
  repo.write({ 'Cargo.toml': '' });
  writeFileSync(join(sandbox.bin, 'cargo'), '#!/bin/sh\necho made\n', { mode: 0o755 });
  const ui = await open();
  ui.type('t');
  await ui.sees(/Cargo.toml implies[\s\S]*cargo test/);
  ui.type('y');
  await ui.sees(/│ made[\s\S]*run again/);
  ui.type('t');
  await expect.poll(async () => (await readChecks(project))[0]?.id).toBe(2);
});

test('no check, and a malformed file, each get a hint and write nothing', async () => {
  const { repo, open } = setUp();
  const ui = await open();
  ui.type('t');
  await ui.sees(/no check to run.*test: npm test/);
  repo.write({ '.baton.yml': 'test: ok\nchecks: [\n' });
  ui.type('t');
  await ui.sees(/\.baton\.yml.*line \d/);
  expect(existsSync(join(repo.root, '.git/baton'))).toBe(false);
});
