import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { captureWorktree, recordCheckpoint } from '../../src/core/checkpoints/capture.ts';
import { createCheckpoint } from '../../src/core/checkpoints/create.ts';
import { listCheckpoints } from '../../src/core/checkpoints/read.ts';
import { needsRecovery } from '../../src/core/recovery/abandoned.ts';
import { restoreCheckpoint } from '../../src/core/restore/restore.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { setUp } from '../tui/harness.tsx';

const ESCAPE = '\x1b';

/** Checkpoint 1, and then an edit and a new file. */
async function withEdits() {
  const world = setUp();
  await startTask(world.project, { title: 'Trace' });
  await createCheckpoint(world.project, { note: 'good' });
  world.repo.write({ 'README.md': 'edited\n', 'new.txt': 'new\n' });
  const read = (path: string) => {
    const file = join(world.repo.root, path);
    return existsSync(file) ? readFileSync(file, 'utf8') : null;
  };
  return { ...world, read };
}

test('two checkpoints, or one and the files, are compared with who changed each file', async () => {
  const { repo, sandbox, open } = await withEdits();
  await sandbox.launch(['switch', 'codex'], [{ write: 'made.txt', text: 'by codex\n' }]);
  const ui = await open();
  ui.type('4mG');
  await ui.sees(/marked[\s\S]*A made.txt +Codex[\s\S]*A new.txt +you[\s\S]*\+by codex/);
  expect(ui.screen()).toContain('Checkpoint 1 to 3');
  ui.type('s');
  await ui.sees(/Since checkpoint 1[\s\S]*Files +3/);
  repo.write({ 'later.txt': 'later\n' });
  await ui.sees(/A later.txt +you/);
  ui.type(ESCAPE);
  await ui.sees("the task's first checkpoint");
});

test('a restore is previewed, needs y, and U takes it back', async () => {
  const { repo, read, open } = await withEdits();
  repo.write({ 'big.bin': '' });
  truncateSync(join(repo.root, 'big.bin'), 2 ** 28);
  const ui = await open();
  ui.type('4b');
  await ui.sees(/Restore checkpoint 1\?[\s\S]*delete new.txt[\s\S]*write +README.md/);
  ui.type('\r?');
  await ui.sees('─ Keys');
  expect(read('README.md')).toBe('edited\n');

  ui.type('qby');
  await ui.sees(/Restored checkpoint 1: 2 files. U undoes it[\s\S]*← restored checkpoint 1[\s\S]*before a restore +2/);
  expect([read('README.md'), read('new.txt')]).toEqual(['one\ntwo\nthree\n', null]);
  ui.type('U');
  await ui.sees(/Undid the restore[\s\S]*← undid a restore/);
  expect([read('README.md'), read('new.txt')]).toEqual(['edited\n', 'new\n']);
  ui.type('gj');
  await ui.sees(/Skipped +big.bin \(too large\)/);
});

test('chosen files alone are restored, and U asks once there is later work', async () => {
  const { repo, read, open } = await withEdits();
  const ui = await open();
  ui.type('4f \r');
  await ui.sees(/Restore 1 file from checkpoint 1\?[\s\S]*write +README.md/);
  ui.type('y?');
  await ui.sees('─ Keys');
  expect([read('README.md'), read('new.txt')]).toEqual(['one\ntwo\nthree\n', 'new\n']);
  repo.write({ 'later.txt': 'later\n' });
  ui.type('qU');
  await ui.sees(/Restore checkpoint 2\?[\s\S]*delete later.txt/);
  expect(read('later.txt')).toBe('later\n');
});

test('a file that the checkpoint ignored is kept, and an edit after the preview stops the restore', async () => {
  const { repo, project, read, open } = await withEdits();
  repo.write({ '.gitignore': 'local.env\n', 'local.env': 'mine\n' });
  await createCheckpoint(project, {});
  repo.write({ '.gitignore': '' });
  const ui = await open();
  ui.type('4b');
  await ui.sees(/keep +local.env \(the checkpoint ignored it\)[\s\S]*write +.gitignore/);
  repo.write({ 'README.md': 'meanwhile\n' });
  ui.type('y');
  await ui.sees('Files changed after the preview');
  expect(read('README.md')).toBe('meanwhile\n');
});

test('a restore is refused while an agent is at work, whose session is recovered once it is killed', async () => {
  const { sandbox, project, open } = await withEdits();
  const terminal = sandbox.open(['run', 'codex'], [{ wait: 'forever' }]);
  await expect.poll(sandbox.launches).toHaveLength(1);
  const ui = await open();
  ui.type('4Gb');
  await ui.sees(/Codex .* is working in this worktree/);
  process.kill(terminal.pid, 'SIGKILL');
  process.kill(sandbox.launches()[0].pid, 'SIGKILL');
  await ui.sees(/Recovered session #1: Codex[\s\S]*◇ recovered session 1/);
  expect(listCheckpoints(project)[0]?.kind).toBe('recovery');
  ui.type('R');
  await ui.sees('nothing to recover');
});

test('R previews a recovery, and then makes it', async () => {
  const { sandbox, project, open } = await withEdits();
  const terminal = sandbox.open(['run', 'codex'], [{ wait: 'forever' }]);
  await expect.poll(sandbox.launches).toHaveLength(1);
  process.kill(terminal.pid, 'SIGKILL');
  process.kill(sandbox.launches()[0].pid, 'SIGKILL');
  await expect.poll(() => needsRecovery(project)).toBe(true);
  // With no tick, the dashboard does not get there first by itself.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const ui = await open();
  ui.type('R');
  await ui.sees(/Recover 1 session\?[\s\S]*Would recover session #1/);
  expect(needsRecovery(project)).toBe(true);
  ui.type('\r');
  await ui.sees('Recovered session #1');
  expect(needsRecovery(project)).toBe(false);
});

test.each([
  ['f', 'Finished', 'one\ntwo\nthree\n'],
  ['u', 'Undid', 'edited\n'],
])('an interrupted restore gets the top line, and R then %s settles it', async (key, verb, content) => {
  const { repo, project, read, open } = await withEdits();
  await restoreCheckpoint(project, { id: 1 });
  // As a kill between the two files leaves it.
  project.write((db) => db.prepare("UPDATE restores SET status = 'open', ended_at = NULL").run());
  if (key === 'f') repo.write({ 'README.md': 'edited\n' });
  else repo.write({ 'new.txt': 'new\n' });
  const ui = await open();
  ui.type('r');
  await ui.sees(/! Interrupted restore of checkpoint 1. +R finish or undo\n.*Refreshed/);
  ui.type(`R${key}`);
  await ui.sees(new RegExp(`Providers\\n ✓ ${verb} the restore of checkpoint 1`));
  expect(read('README.md')).toBe(content);
});

test('turns are folded, unfold, and are found by the filter', async () => {
  const { repo, sandbox, project, open } = await withEdits();
  await sandbox.launch(['run', 'codex']);
  for (const name of ['a', 'b', 'c']) {
    repo.write({ [`${name}.txt`]: name });
    const capture = await captureWorktree(project);
    project.write((db) => recordCheckpoint(db, capture, { taskId: 1, sessionId: 1, kind: 'turn' }));
  }
  const ui = await open();
  ui.type('4');
  await ui.sees(/▸ 3 turns[\s\S]*A a.txt +Codex[\s\S]*A c.txt +Codex/);
  ui.type('ojj');
  await ui.sees(/Checkpoint 5[\s\S]*▾ 3 turns[\s\S]*Files +1[\s\S]*A b.txt/);
  ui.type('o');
  await ui.sees(/3 turns of session 1[\s\S]*▸ 3 turns/);
  ui.type('/checkpoint 4');
  await ui.sees(/◇ a turn of session 1 +4/);
});

test('a checkpoint that is pruned under the cursor just goes', async () => {
  const { project, open } = await withEdits();
  await createCheckpoint(project, { note: 'doomed' });
  const ui = await open();
  ui.type('4');
  await ui.sees(/Checkpoint 2[\s\S]*changed by/);
  project.write((db) => db.prepare('DELETE FROM checkpoints WHERE id = 2').run());
  await ui.sees('Checkpoint 1');
  expect(ui.frames.join('')).not.toContain('There is no checkpoint');
});

test('looking for something to recover writes nothing', async () => {
  const { repo, open } = setUp();
  const ui = await open();
  ui.type('R');
  await ui.sees('nothing to recover');
  repo.write({ 'seen-after-a-tick.txt': '' });
  await ui.sees('seen-after-a-tick.txt');
  expect(existsSync(join(repo.root, '.git/baton'))).toBe(false);
});
