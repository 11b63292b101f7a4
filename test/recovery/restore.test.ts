import { expect, it } from 'vitest';
import { read, sql, started } from './support.ts';

/** As if baton had died after replacing one file of two. */
function interrupted() {
  const context = started({ 'a.txt': 'old\n', 'b.txt': 'old\n' });
  const { repo, baton, database } = context;
  baton.json('checkpoint', 'create');
  repo.write({ 'a.txt': 'new\n', 'b.txt': 'new\n' });
  baton.json('checkpoint', 'restore', '1', '--yes');
  repo.write({ 'b.txt': 'new\n' });
  sql(database, "UPDATE restores SET status = 'open', ended_at = NULL");
  return { repo, baton, files: () => read(repo.root, 'a.txt') + read(repo.root, 'b.txt') };
}

it('is named, and never resolved unasked', () => {
  const { baton, files } = interrupted();
  baton.json('task', 'update', '--work', 'On');
  expect(baton.run('recover', '--finish', '--dry-run').stdout).toBe('Would finish the restore of checkpoint #1.\n');
  expect(baton.run('recover', '--finish', '--undo').code).toBe(2);
  for (const command of ['recover', 'status']) {
    expect(baton.run(command).stdout).toMatch(/checkpoint #1 was interrupted.*\n.*--finish.*--undo/);
  }
  expect(files()).toBe('old\nnew\n');
});

it.each([
  ['--finish', 'old\nold\n'],
  ['--undo', 'new\nnew\n'],
])('is settled by %s', (flag, expected) => {
  const { baton, files } = interrupted();
  expect(baton.json('recover', flag)).toMatchObject({ settled: { restore: { checkpointId: 1 } }, interrupted: null });
  expect(files()).toBe(expected);
  expect(baton.run('recover', flag).stdout).toBe('Nothing to recover.\n');
});

it('stops an export, and keeps its drafts out of checkpoints', () => {
  const { repo, baton } = interrupted();
  repo.write({ '.baton-restore-1-1': 'old\n' });
  expect(baton.run('export')).toMatchObject({ code: 1, stderr: expect.stringContaining('half restored') });
  const { tree } = baton.json('checkpoint', 'create');
  expect(repo.git('--git-dir=.git/baton/snapshots', 'ls-tree', '--name-only', tree)).toBe('a.txt\nb.txt');
  baton.json('recover', '--finish');
  baton.json('task', 'complete');
  expect(baton.json('export', '1').files).toEqual([]);
});
