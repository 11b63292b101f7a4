import { spawn } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../support/repo.ts';
import { BATON } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';
import { readDisk, textsOf, withTask } from './support.ts';

test('restore previews, asks, takes paths from the current folder, and is undone as it says', async () => {
  const { repo, root, baton, checkpoint } = await withTask({ 'src/a': '1', 'src/b': '1', top: '1' });
  await checkpoint();
  repo.write({ 'src/a': '2', 'src/b': '2', top: '2', 'src/\x1b[31mred': 'x' });
  const files = textsOf(root);
  const restore = (...args) => baton.run('checkpoint', 'restore', ...args);

  expect(restore('1', '--dry-run').stdout).toMatch(/changes 4 files\n +delete +src\/␛\[31mred\n +overwrite +src\/a/);
  expect(restore('1')).toMatchObject({ code: 1, stderr: expect.stringContaining('--yes') });
  expect(restore('1', 'typo', '--yes').stderr).toContain('holds nothing at typo');
  expect(restore('1', '../x', '--yes').stderr).toContain('not a path in this worktree');
  expect(restore('9', '--yes').stderr).toContain('no checkpoint 9');
  const declined = baton.open(['checkpoint', 'restore', '1']);
  await declined.waitFor('[y/N]');
  declined.type(KEYS.enter);
  expect((await declined.waitForExit()).exitCode).toBe(1);
  expect(textsOf(root)).toEqual(files);
  expect(baton.json('checkpoint', 'list')).toHaveLength(1);

  const asked = baton.open(['-C', 'src', 'checkpoint', 'restore', '1', 'a', '../top']);
  await asked.waitFor('[y/N]');
  asked.type(`y${KEYS.enter}`);
  await asked.waitFor('To undo: baton checkpoint restore 2');
  expect(textsOf(root)).toEqual({ ...files, 'src/a': '1', top: '1' });
  expect(baton.json('task', 'show').journal.at(-1)).toMatchObject({
    kind: 'restore',
    text: expect.stringContaining('src/a, top'),
  });
  await asked.waitForExit();
  expect(baton.json('checkpoint', 'restore', '2', '--yes').safety).toMatchObject({ id: 3, kind: 'safety' });
  expect(textsOf(root)).toEqual(files);
});

test('a dry run and a diff persist nothing', async () => {
  const { repo, baton, project, checkpoint } = await withTask({ a: '1' });
  await checkpoint();
  repo.write({ a: '2', b: 'new' });
  const [store, counter] = [readDisk(project.storeDir), project.changeCounter()];
  expect(baton.json('checkpoint', 'restore', '1', '--dry-run').changes).toHaveLength(2);
  expect(baton.json('checkpoint', 'diff', '1').changes).toHaveLength(2);
  expect(baton.json('checkpoint', 'prune', '--dry-run').removed).toEqual([]);
  expect([readDisk(project.storeDir), project.changeCounter()]).toEqual([store, counter]);
});

test('turns get checkpoints that the list folds, and a restore waits for the agent to go', async () => {
  const { baton } = await withTask({ a: '0' });
  const kinds = (...flags) => baton.json('checkpoint', 'list', ...flags).map(({ kind }) => kind);
  const untilTurns = (count) => ({
    run: ['sh', '-c', `until "$0" "$1" checkpoint show ${count + 1}; do :; done`, process.execPath, BATON],
  });
  const steps = [{ endTurn: true }, { write: 'a', text: '1', endTurn: true }, untilTurns(1), { endTurn: true }];
  const agent = baton.open(
    ['run', 'claude'],
    [...steps, { write: 'a', text: '2', endTurn: true }, untilTurns(2), { wait: true }],
  );
  await agent.waitFor('is waiting');
  expect(baton.run('checkpoint', 'restore', '1', '--yes').stderr).toContain('is working in this worktree');
  agent.type(KEYS.enter);
  await agent.waitForExit();
  expect(kinds('--all')).toEqual(['exit', 'turn', 'turn', 'start']);
  expect(kinds()).toEqual(['exit', 'turn', 'start']);
  expect(baton.run('checkpoint', 'list').stdout).toContain('and 1 earlier turn');
});

test('a restore is refused while an agent that baton did not start is open here', async () => {
  const { repo, root, baton, checkpoint } = await withTask({ a: '1' });
  await checkpoint();
  repo.write({ a: '2' });
  const { launch } = await baton.launch(['run', 'claude']);
  const agent = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { argv0: 'claude' });
  onTestFinished(() => void agent.kill());
  const marker = { pid: agent.pid, sessionId: launch.id, startedAt: Date.now() + 5000 };
  writeFiles(baton.home, { [`.claude/sessions/${agent.pid}.json`]: JSON.stringify(marker) });
  expect(baton.run('checkpoint', 'restore', '1', '--yes').stderr).toContain('is still open');
  expect(textsOf(root)).toEqual({ a: '2' });
});

test('diff says who changed each file', async () => {
  const { repo, root, baton } = await withTask({ both: '0\n', old: 'moves as it is\n', 7: '0\n' });
  await baton.launch(['run', 'claude'], [{ write: 'both', text: '1\n' }, { write: 'claude' }]);
  repo.write({ mine: Buffer.from([0, 1]), 7: '\x1b[2J\n' });
  await baton.launch(['run', 'codex'], [{ write: 'both', text: '2\n' }]);
  mkdirSync(join(root, 'sub'));
  renameSync(join(root, 'old'), join(root, 'sub/new'));
  const authors = (...args) => {
    const { changes } = JSON.parse(baton.run('checkpoint', 'diff', '--json', ...args).stdout);
    return Object.fromEntries(
      changes.map(({ path, authors }) => [path, authors.map((one) => one.provider ?? one.kind).join()]),
    );
  };
  expect(authors('1')).toEqual({ 7: 'user', both: 'claude,codex', claude: 'claude', mine: 'user', 'sub/new': 'user' });
  expect(authors('4', '3')).toEqual({ both: 'codex' });
  expect(authors('1', '--', '7')).toEqual({ 7: 'user' });
  const { stdout } = baton.run('checkpoint', 'diff', '1');
  expect(stdout).toMatch(/modified +\+1 -1 +Claude Code, Codex +both\n/);
  expect(stdout).toMatch(/binary +you +mine\n +renamed +\+0 -0 +you +old -> sub\/new[\s\S]*\+␛\[2J/);
  expect(baton.run('checkpoint', 'diff', '1', '--stat').stdout).not.toContain('@@');

  baton.run('checkpoint', 'restore', '1', 'both', 'claude', '--yes');
  repo.write({ both: 'mine\n' });
  expect(authors('4', '--', 'both', 'claude')).toEqual({ both: 'restore,user', claude: 'restore' });
});

test('the brief says what was rolled back, to a returning provider too, until it is undone', async () => {
  const { baton } = await withTask({ a: '0' });
  const brief = (provider) => baton.json('handoff', 'preview', provider).text;
  await baton.launch(['run', 'claude'], [{ write: 'a' }, { write: 'b' }]);
  const { safety } = baton.json('checkpoint', 'restore', '1', '--yes');
  const told = /rolled back.*changes to a, b\. That includes work by Claude Code in session 1\..*may no longer hold/;
  expect(brief('claude')).toContain('You have worked on this task before');
  for (const provider of ['claude', 'codex']) expect(brief(provider).split('\n## ')[0]).toMatch(told);

  await baton.launch(['run', 'claude']);
  const undo = baton.json('checkpoint', 'restore', String(safety.id), '--yes');
  expect(brief('codex')).not.toMatch(/rolled back|restore/);
  expect(brief('claude')).toContain('undid the restore of checkpoint 1');
  expect(brief('claude')).not.toContain('rolled back');
  baton.json('checkpoint', 'restore', String(undo.safety.id), '--yes');
  expect(brief('codex')).toMatch(told);
});

test('the undo of a restore of named paths names them, and a wider undo warns', async () => {
  const { repo, baton, checkpoint } = await withTask({ 'my a': '1', b: '1' });
  await checkpoint();
  repo.write({ 'my a': '2' });
  expect(baton.run('checkpoint', 'restore', '1', 'my a', '--yes').stdout).toContain(
    "To undo: baton checkpoint restore 2 'my a'\n",
  );
  repo.write({ b: 'later' });
  expect(baton.json('checkpoint', 'restore', '2', 'my a', '--dry-run').warnings).toEqual([]);
  expect(baton.run('checkpoint', 'restore', '2', '--yes').stdout).toContain('also discards later changes to b.');
  expect(baton.run('handoff', 'preview').stdout).toContain('discarded the later changes to b.');
});

test('diff does not call a file deleted that only left the snapshot', async () => {
  const { repo, root, baton, checkpoint } = await withTask({ a: '1' });
  repo.write({ big: 'big', gone: 'gone', 'lib/x': 'x', log: 'log' });
  await checkpoint();
  repo.write({ '.gitignore': 'log\n' });
  truncateSync(join(root, 'big'), 51 * 1024 * 1024);
  rmSync(join(root, 'gone'));
  repo.git('init', '--quiet', 'lib');
  await checkpoint();
  for (const ends of [['1'], ['1', '2']]) {
    const { stdout } = baton.run('checkpoint', 'diff', ...ends);
    expect(stdout).toMatch(
      /left out +not held: too large +big\n +deleted .* you +gone\n.*nested repository +lib\/x\n.*ignored +log\n/,
    );
    expect(stdout.match(/^deleted file/gm)).toHaveLength(1);
  }
});

test('a restore names the files that it stops ignoring, and keeps them when it is repeated', async () => {
  const { repo, root, baton, checkpoint } = await withTask({ '.gitignore': '*.log\n' });
  await checkpoint();
  repo.write({ '.gitignore': '*.log\ndata/\n', 'data/x': 'precious', 'logs/a.log': '' });
  expect(baton.run('checkpoint', 'restore', '1', '--yes').stdout).toContain('left in place: data/x.');
  repo.write({ stray: '' });
  expect(baton.json('checkpoint', 'restore', '1', '--yes')).toMatchObject({
    changes: [{ path: 'stray' }],
    kept: [{ path: 'data/x', reason: 'exposed' }],
  });
  expect(textsOf(root)['data/x']).toBe('precious');
});
