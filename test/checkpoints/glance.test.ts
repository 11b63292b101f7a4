import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changesSince } from '../../src/core/checkpoints/compare.ts';
import { manyFiles } from '../git/support.ts';
import { createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';
import { readDisk, withTask } from './support.ts';

test.each([2, 150])('a look at %i changed files gives the hash of a snapshot, and stores nothing', async (count) => {
  const { repo, project, checkpoint } = await withTask({ a: '1' });
  const first = await checkpoint();
  repo.write(manyFiles(count));
  const before = readDisk(project.storeDir);
  const gone = 'f'.repeat(40);
  const { tree, changes } = await changesSince(project, [first.tree, gone]);
  expect(readDisk(project.storeDir)).toEqual(before);
  expect(changes.get(first.tree)).toHaveLength(count);
  expect(changes.get(gone)).toBeNull();
  expect(tree).toBe((await checkpoint()).tree);
});

test('a look creates no state', async () => {
  const project = createSandbox(createRepo({ a: '1' }).root).openProject();
  expect((await changesSince(project, [])).tree).toMatch(/^[0-9a-f]{40}$/);
  expect(existsSync(project.stateDir)).toBe(false);
});
