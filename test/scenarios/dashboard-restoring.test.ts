import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';

test('a check goes stale with an edit, is fresh after a restore, and stale again after its undo', async () => {
  const repo = createRepo({ 'app.txt': 'works\n', '.baton.yml': 'test: echo 12 passed\n' });
  const sandbox = createSandbox(repo.root);
  const content = () => readFileSync(join(repo.root, 'app.txt'), 'utf8');
  sandbox.run('task', 'start', 'Keep it working');
  sandbox.run('checkpoint', 'create');
  const terminal = sandbox.open([]);
  await terminal.waitFor('None verified');
  terminal.type('t');
  await terminal.waitFor(/12 passed[\s\S]*run again/);
  terminal.type('q');
  await terminal.waitFor(/Verified.*\n.*✓ test +passed, fresh/);

  repo.write({ 'app.txt': 'broken\n' });
  await terminal.waitFor(/passed, stale.*\n.*app.txt/);
  terminal.type('4b');
  await terminal.waitFor(/write +app.txt/);
  terminal.type('y1');
  await terminal.waitFor(/Verified.*\n.*✓ test +passed, fresh/);
  expect(content()).toBe('works\n');

  terminal.type('U');
  await terminal.waitFor(/Undid the restore[\s\S]*passed, stale/);
  expect(content()).toBe('broken\n');
  terminal.type('q');
  expect(await terminal.waitForExit()).toEqual({ exitCode: 0, signal: 0 });
});
