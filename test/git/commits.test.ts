import { expect, test } from 'vitest';
import { readCommitsSince } from '../../src/git/commits.ts';
import { locate } from '../../src/git/locate.ts';
import { createRepo } from '../support/repo.ts';
import { useCleanGitSettings } from './support.ts';

useCleanGitSettings();

const NONE = { commits: [], total: 0, changes: [], diverged: false };
const since = (repo, base, limit = 10) => readCommitsSince(locate(repo.root), base, limit);

test('lists the newest commits, counts them all and nets their changes', async () => {
  const repo = createRepo();
  const base = repo.commit('Base', { edited: '1', gone: '2', old: '3' });
  expect(await since(repo, base)).toEqual(NONE);
  repo.commit('One', { edited: 'new', passing: '4' });
  repo.git('rm', 'gone', 'passing');
  repo.git('mv', 'old', 'renamed');
  const hash = repo.commit('二 %s\n\nA body', { added: '5' });
  const committedAt = new Date(repo.git('log', '-1', '--format=%cI')).toISOString();
  expect(await since(repo, base, 1)).toEqual({
    commits: [{ hash, subject: '二 %s', author: 'Ada Tester', committedAt }],
    total: 2,
    changes: [
      { path: 'added', kind: 'added' },
      { path: 'edited', kind: 'modified' },
      { path: 'gone', kind: 'deleted' },
      { path: 'renamed', from: 'old', kind: 'renamed' },
    ],
    diverged: false,
  });
});

test('everything counts for a task that began before the first commit', async () => {
  const repo = createRepo();
  expect(await since(repo, null)).toEqual(NONE);
  repo.commit('One', { 'dir/a': '' });
  repo.commit('Two');
  expect(await since(repo, null)).toMatchObject({
    commits: [{ subject: 'Two' }, { subject: 'One' }],
    total: 2,
    changes: [{ path: 'dir/a', kind: 'added' }],
    diverged: false,
  });
});

test('an amended, unrelated or vanished base has diverged', async () => {
  const repo = createRepo({ a: '' });
  const base = repo.commit('Base', { b: '' });
  repo.git('commit', '--amend', '--message', 'Amended');
  const amended = { commits: [{ subject: 'Amended' }], changes: [{ path: 'b' }], diverged: true };
  expect(await since(repo, base)).toMatchObject(amended);
  expect(await since(repo, 'a'.repeat(40))).toEqual({ ...NONE, diverged: true });
  repo.git('switch', '--orphan', 'fresh');
  expect(await since(repo, base)).toEqual({ ...NONE, diverged: true });
  repo.commit('Fresh', { c: '' });
  expect(await since(repo, base)).toMatchObject({ total: 1, changes: [{ path: 'c' }], diverged: true });
});
