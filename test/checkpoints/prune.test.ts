import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, realpathSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { captureWorktree, recordCheckpoint } from '../../src/core/checkpoints/capture.ts';
import { planPrune, pruneCheckpoints } from '../../src/core/checkpoints/prune.ts';
import { listCheckpoints } from '../../src/core/checkpoints/read.ts';
import { isTidyingDue } from '../../src/core/checkpoints/tidy.ts';
import { restoreCheckpoint } from '../../src/core/restore/restore.ts';
import { chooseToPrune, DEFAULT_RETENTION } from '../../src/domain/retention.ts';
import { measureStore } from '../../src/git/sweep.ts';
import { waitForLock } from '../../src/system/lock.ts';
import { contentsOf } from '../git/support.ts';
import { addWorktree, writeFiles } from '../support/repo.ts';
import { textsOf, withTask } from './support.ts';

const KB = 1024;

async function withTurns(count, size = 10) {
  const world = await withTask({ base: 'base' });
  const { repo, project, checkpoint } = world;
  await checkpoint();
  const record = (capture) =>
    project.write((db) => recordCheckpoint(db, capture, { taskId: 1, sessionId: null, kind: 'turn' }));
  const turn = async (content = randomBytes(size)) => {
    repo.write({ 'src/data': content });
    return record(await captureWorktree(project));
  };
  for (let made = 0; made < count; made++) await turn();
  const ids = () => listCheckpoints(project).map(({ id }) => id);
  const expectWhole = () => {
    for (const { tree } of listCheckpoints(project)) expect(contentsOf(project.storeDir, tree).base).toBe('base');
  };
  return { ...world, turn, record, ids, expectWhole };
}

test('prune asks, backs the rows up, packs what stays and gives the disk back', async () => {
  const { repo, baton, project, ids, expectWhole, turn } = await withTurns(8, 256 * KB);
  const { storeDir } = project;
  const gone = addWorktree(repo, 'gone');
  await captureWorktree(baton.openProject(gone.root));
  repo.git('worktree', 'remove', gone.root);
  writeFiles(storeDir, { 'scratch/index-left/index': 'x', 'sharedindex.old': 'x', 'objects/pack/tmp_pack_x': 'x' });
  const before = measureStore(storeDir);

  expect(baton.run('checkpoint', 'prune', '--keep', '2')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('6 turn'),
  });
  expect(baton.run('checkpoint', 'prune', '--older-than', '7').code).toBe(2);
  expect(baton.json('checkpoint', 'prune', '--keep', '2', '--older-than', '1h', '--dry-run').removed).toEqual([]);
  const { backup } = baton.json('checkpoint', 'prune', '--keep', '2', '--yes');
  expect(ids()).toEqual([9, 8, 1]);
  expect(JSON.parse(readFileSync(backup, 'utf8'))).toHaveLength(6);
  expect(before - measureStore(storeDir)).toBeGreaterThan(6 * 256 * KB);
  expect(['objects', 'indexes', 'scratch'].map((name) => readdirSync(join(storeDir, name)))).toEqual([
    ['pack'],
    ['main'],
    [],
  ]);
  expect(readdirSync(storeDir).filter((name) => name.startsWith('sharedindex'))).toHaveLength(1);
  await turn();
  expectWhole();
  expect(baton.run('doctor').code).toBe(0);
});

test('retention spares the recent, the manual, the ends of sessions, and what an undo needs', () => {
  const now = '2027-02-01T00:00:00.000Z';
  const kinds = ['turn', 'start', 'turn', 'turn', 'exit', 'manual', 'turn', 'safety', 'turn', 'turn', 'turn'];
  const all = kinds
    .map((kind, index) => ({
      id: index + 1,
      kind,
      taskId: 1,
      worktree: 'main',
      tree: '',
      sessionId: index >= 1 && index <= 4 ? 1 : null,
      createdAt: index < 9 ? '2027-01-01T00:00:00.000Z' : now,
    }))
    .reverse();
  const choose = (retention, status = 'done') =>
    chooseToPrune(all, [{ checkpointId: 4, safetyId: 8, status }], { ...DEFAULT_RETENTION, ...retention }, now).map(
      ({ id }) => id,
    );
  expect(choose({})).toEqual([]);
  expect(choose({ keep: 0 })).toEqual([9, 7, 3]);
  expect(choose({ keep: 3, olderThanMs: 0 })).toEqual([7, 3]);
  expect(choose({ keep: 0, manual: true })).toEqual([9, 8, 7, 6, 4, 3]);
  expect(choose({ keep: 0, manual: true }, 'open')).toEqual([9, 7, 6, 3]);
});

test("a check's tree, a snapshot that awaits its row and a restore's undo all outlive a prune", async () => {
  const { repo, root, baton, project, turn, record } = await withTurns(2);
  repo.write({ '.baton.yml': 'test: exit 0\n', 'src/data': 'checked' });
  const [check] = [baton.json('check')].flat();
  await turn(Buffer.from('checked'));
  repo.write({ 'src/data': 'awaiting' });
  const awaiting = await captureWorktree(project);
  await turn(Buffer.from('replaced'));
  const { safety } = await restoreCheckpoint(project, { id: 2 });
  await turn();
  await pruneCheckpoints(project, { keep: 0 });
  expect(contentsOf(project.storeDir, check.tree)['src/data']).toBe('checked');
  expect(contentsOf(project.storeDir, record(awaiting).tree)['src/data']).toBe('awaiting');
  await restoreCheckpoint(project, { id: safety.id });
  expect(textsOf(root)['src/data']).toBe('replaced');
});

test('snapshots that reuse doomed content during prunes stay whole', async () => {
  const { baton, project, turn } = await withTurns(0);
  let pruning = true;
  const prunes = (async () => {
    for (let round = 0; round < 6; round++)
      expect((await baton.runAsync('checkpoint', 'prune', '--keep', '0', '--yes')).code).toBe(0);
  })().finally(() => (pruning = false));
  for (let round = 0; pruning; round++) {
    const content = `version ${round % 3}`;
    const { tree } = await turn(Buffer.from(content));
    expect(contentsOf(project.storeDir, tree)['src/data']).toBe(content);
  }
  await prunes;
});

test.each(['pack-objects', '--shared-index-path', 'write-tree'])('a kill at %s loses nothing', async (step) => {
  const { baton, project, turn, ids, expectWhole } = await withTurns(4);
  const git = join(baton.bin, 'git');
  const real = realpathSync(git);
  rmSync(git);
  writeFileSync(git, `#!/bin/sh\ncase "$*" in *${step}*) kill -9 $PPID;; esac\nexec '${real}' "$@"\n`, { mode: 0o755 });
  expect(baton.run('checkpoint', 'prune', '--keep', '1', '--yes').code).toBeNull();
  rmSync(git);
  symlinkSync(real, git);
  expectWhole();
  await turn();
  await pruneCheckpoints(project, { keep: 1 });
  expect(ids()).toEqual([6, 1]);
  expectWhole();
});

test('the default retention applies by itself once a day', async () => {
  const { baton, project, record } = await withTurns(1);
  const capture = await captureWorktree(project);
  for (let made = 0; made < 110; made++) record(capture);
  project.write((db) => db.exec(`UPDATE checkpoints SET created_at = '2020-01-01T00:00:00.000Z'`));
  expect(planPrune(project).removed).toHaveLength(11);
  utimesSync(join(project.storeDir, 'HEAD'), 0, 0);
  baton.run('checkpoint', 'create');
  await expect.poll(() => readdirSync(join(project.storeDir, 'objects'))).toEqual(['pack']);
  expect(listCheckpoints(project)).toHaveLength(102);
  (await waitForLock(join(project.storeDir, 'prune-lock'), 'exclusive')).release();
  expect(isTidyingDue(project)).toBe(false);
});
