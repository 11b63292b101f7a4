import { cpSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fromNow, GOAL, unwatchedRepo } from '../support/conversation.ts';
import { createRepo } from '../support/repo.ts';

function checkpointed() {
  const world = unwatchedRepo();
  world.baton.json('task', 'start', GOAL);
  world.repo.commit('Part of the task', { 'auth.ts': 'changed\n' });
  world.baton.json('checkpoint', 'create');
  return { ...world, warnings: () => world.baton.json('handoff', 'preview').warnings };
}

it('flags commits since the last work, and a rewritten HEAD', () => {
  const { repo, warnings } = checkpointed();
  expect(warnings()).toEqual([]);
  repo.commit('From somebody else');
  expect(warnings()).toEqual(['1 commit came after the last work on it.']);
  repo.git('reset', '--hard', 'HEAD~2');
  expect(warnings()).toEqual([expect.stringContaining('History was rewritten')]);
});

it('flags age and missing files, but not a file that the agent removed', () => {
  const { repo, baton, log } = unwatchedRepo();
  log('claude', { startedAt: fromNow(-50 * 3600) })
    .user(GOAL)
    .edit('auth.ts')
    .edit('store.ts')
    .run('rm store.ts')
    .save();
  for (const name of ['auth.ts', 'store.ts']) rmSync(join(repo.root, name));
  const { text } = baton.json('handoff', 'preview');
  expect(text).toContain('Warning: The last work on this task was 2d ago.');
  expect(text).toContain('Warning: No longer there: auth.ts.');
});

it('stops and asks on another branch', async () => {
  const { repo, baton } = checkpointed();
  repo.git('switch', '--quiet', '-c', 'hotfix');
  for (const command of ['preview', 'reground']) {
    expect(baton.run('handoff', command).stdout).toMatch(/last on branch main.*on hotfix.*Stop and ask/);
  }
  const ask = async (key: string) => {
    const terminal = baton.open(['switch', 'codex']);
    await terminal.waitFor('Enter alone');
    terminal.type(`${key}\r`);
    return (await terminal.waitForExit()).exitCode;
  };
  expect(await ask('n')).toBe(1);
  expect(baton.launches()).toEqual([]);
  expect(await ask('y')).toBe(0);
  expect(baton.launches()[0].contexts[0]).toMatch(/on hotfix\.\n/);
  expect((await baton.launch(['switch', 'claude'])).code).toBe(0);
});

it.each(['claude', 'codex'] as const)('follows a branch that %s itself made, and no other', (provider) => {
  const { repo, baton, log } = unwatchedRepo();
  log(provider, { startedAt: fromNow(1) })
    .user(GOAL)
    .run('git switch -c feat/rotate')
    .save();
  repo.git('switch', '--quiet', '-c', 'feat/rotate');
  expect(baton.json('handoff', 'preview').warnings).toEqual([]);
  repo.git('switch', '--quiet', '-c', 'hotfix');
  expect(baton.json('handoff', 'preview').warnings).toEqual([expect.stringContaining('Stop and ask')]);
});

it('refuses a task of another repository, and prints none of it', async () => {
  const { repo, baton } = checkpointed();
  const other = createRepo({ 'other.ts': '' }).root;
  cpSync(join(repo.root, '.git/baton'), join(other, '.git/baton'), { recursive: true });
  for (const args of [
    ['handoff', 'preview'],
    ['handoff', 'reground'],
    ['switch', 'codex', '--dry-run'],
  ]) {
    expect(baton.run('-C', other, ...args)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('another repository'),
    });
  }
  expect(await baton.launch(['-C', other, 'switch', 'codex'])).toMatchObject({ code: 1, launch: undefined });
});

it('does not take a rebase for another branch', () => {
  const { repo, warnings } = checkpointed();
  expect(() => repo.git('rebase', '--exec', 'false', 'HEAD~1')).toThrow();
  expect(warnings()).toEqual([]);
});

it('calls a test run stale after a change that no log shows', () => {
  const { repo, log, preview } = unwatchedRepo();
  log('claude', { startedAt: fromNow(1) })
    .user(GOAL)
    .run('npm test', 0, 'ok')
    .save();
  expect(preview()).toContain('no change seen since');
  repo.write({ 'auth.ts': 'by sed\n' });
  utimesSync(join(repo.root, 'auth.ts'), fromNow(60), fromNow(60));
  expect(preview()).toContain('stale: 1 file changed since');
});
