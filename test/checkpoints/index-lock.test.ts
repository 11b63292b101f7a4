import { utimesSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withTask } from './support.ts';

test('the dashboard never takes index.lock, so commits beside it all succeed', async () => {
  const { repo, root, baton, checkpoint } = await withTask({ a: '1' });
  await checkpoint();
  // A plain `git status` would now refresh the index.
  utimesSync(join(root, 'a'), 0, 0);
  const touched = [];
  const watcher = watch(join(root, '.git'), (_, name) => touched.push(name));
  onTestFinished(() => watcher.close());
  const dashboard = baton.open([]);
  await dashboard.waitFor('Rotate tokens');
  dashboard.type('3');
  repo.write({ 'seen-by-a-poll': '' });
  await dashboard.waitFor('seen-by-a-poll');
  expect(touched).not.toContain('index.lock');

  for (let number = 1; number <= 20; number++) repo.commit(`Commit ${number}`, { a: String(number) });
  await dashboard.waitFor('Commit 20');
  expect(touched).toContain('index.lock');
});
