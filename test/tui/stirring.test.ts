import { expect, onTestFinished, test } from 'vitest';
import { readRepoStatus } from '../../src/core/repo/read.ts';
import { Stirring } from '../../store/stirring.ts';
import { setUp } from './harness.tsx';

test.each([
  ['a tracked file deep down is edited', (repo) => repo.write({ 'src/deep/tracked.ts': 'edited' })],
  ['a file appears beside an untracked one', (repo) => repo.write({ 'new/deep/other.ts': '' })],
  ['a file is staged', (repo) => repo.git('add', 'new')],
])('a quiet worktree is left alone until %s', async (_, change) => {
  const { repo, project } = setUp();
  repo.commit('Add', { 'src/deep/tracked.ts': '' });
  repo.write({ 'new/deep/untracked.ts': '' });
  const status = await readRepoStatus(project);
  const stirring = new Stirring(project);
  onTestFinished(() => stirring.close());
  // The slow poll is never due on two ticks running.
  const isLively = () => [stirring.isDue(status), stirring.isDue(status)].every(Boolean);

  await expect.poll(isLively).toBe(false);
  change(repo);
  await expect.poll(isLively).toBe(true);
});
