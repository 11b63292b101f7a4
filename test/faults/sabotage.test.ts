import { join } from 'node:path';
import { execaNode } from 'execa';
import { expect, it } from 'vitest';
import { createFolder } from '../support/repo.ts';

it.each([
  ['commits', 'checkpoint', 'An acknowledged entry is lost'],
  ['transactions', 'migration', 'already exists'],
])('the fault run notices a baton without %s', async (sabotage, scenario, complaint) => {
  const args = ['--sabotage', sabotage, '--only', scenario, '--seed', '1'];
  const options = { nodeOptions: ['--import', 'tsx'], env: { TMPDIR: createFolder() }, reject: false };
  const { exitCode, stderr } = await execaNode(join(import.meta.dirname, 'main.ts'), args, options);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(complaint)]);
});
