import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openAgent, PROVIDER_NAMES } from './support/launch.ts';
import { createTaskWorld, ODD_FOLDER } from './support/world.ts';

test.each(PROVIDER_NAMES)('a turn of %s that changed files gets a checkpoint, which can be restored', async (name) => {
  const world = await createTaskWorld({ folder: ODD_FOLDER });
  const kinds = async () => (await world.batonJson('checkpoint', 'list', '--all')).map(({ kind }) => kind).reverse();
  const agent = openAgent(world, 'run', name);
  await agent.say('Only talk');
  await agent.say('First edit', { shell: 'echo one > limits.ts' });
  await expect.poll(kinds).toEqual(['start', 'turn']);
  await agent.say('Talk again');
  await agent.say('Second edit', { shell: 'echo two > limits.ts' });
  await expect.poll(kinds).toEqual(['start', 'turn', 'turn']);
  expect(agent.terminal.scrollback()).not.toMatch(/hook/i);
  await expect(world.baton('checkpoint', 'restore', '2', '--yes')).rejects.toThrow('is working in this worktree');
  await agent.exit();

  expect(await kinds()).toEqual(['start', 'turn', 'turn', 'exit']);
  expect((await world.batonJson('checkpoint', 'diff', '2')).changes).toMatchObject([{ authors: [{ provider: name }] }]);
  await world.baton('checkpoint', 'restore', '2', '--yes');
  expect(readFileSync(join(world.root, 'limits.ts'), 'utf8')).toBe('one\n');
  const [request] = await openAgent(world, 'resume', name).say('Go on');
  expect(request.text).toMatch(/Work was rolled back.*limits\.ts.*in session 1/);
});
