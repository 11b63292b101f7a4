import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLog } from '../support/logs/index.ts';
import { createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';

function setUp() {
  const repo = createRepo({ 'README.md': 'hello\n' }, 'shop');
  const sandbox = createSandbox(repo.root, { programs: ['git', 'ps', 'sh', 'stty', 'cat'] });
  const log = (startedAt?: Date) => createLog('claude', { home: sandbox.home, cwd: repo.root, startedAt });
  return { repo, sandbox, log };
}

test('x and Enter continue a limited conversation in a repository where baton never ran', async () => {
  const { sandbox, log } = setUp();
  log()
    .user('Rotate the tokens. Never log one.')
    .edit('lost.ts')
    .run('npm test', 1, 'FAIL logout revokes')
    .limit(new Date(Date.now() + 3_600_000))
    .save();
  const terminal = sandbox.open([], [], { columns: 200 });
  await terminal.waitFor('baton');
  terminal.type('x\r');
  await terminal.waitFor(/Made task #1 from Claude Code's conversation "Rotate the tokens.*Codex exited normally/);
  await terminal.waitFor('lost.ts');
  const [launch] = sandbox.launches();
  expect(launch.name).toBe('codex');
  expect(launch.contexts.join('')).toMatch(/Never log one[\s\S]*FAIL logout revokes/);
});

test('y copies the brief of a conversation, and stores nothing', async () => {
  const { repo, sandbox, log } = setUp();
  for (const name of ['xclip', 'pbcopy']) {
    writeFileSync(join(sandbox.bin, name), '#!/bin/sh\ncat > "$HOME/clipboard"\n', { mode: 0o755 });
  }
  log().user('Rotate the tokens').save();
  const terminal = sandbox.open([]);
  await terminal.waitFor('baton');
  terminal.type('5y');
  await terminal.waitFor('Copied the brief');
  expect(readFileSync(join(sandbox.home, 'clipboard'), 'utf8')).toContain('task 1: Rotate the tokens');
  expect(existsSync(join(repo.root, '.git/baton'))).toBe(false);
});

test('a launch asks about an outside conversation, then about the branch, and keeps both answers', async () => {
  const { repo, sandbox, log } = setUp();
  sandbox.run('task', 'start', 'Old work');
  log(new Date()).user('Something new').save();
  repo.git('switch', '-c', 'elsewhere');
  const terminal = sandbox.open([]);
  await terminal.waitFor('A newer Claude Code');
  terminal.type('x\r');
  await terminal.waitFor(/Something[\s\S]*new[\s\S]*▸ Attach it to task #1/);
  terminal.type('\r');
  await terminal.waitFor(/elsewhere[\s\S]*Go on here/);
  expect(sandbox.launches()).toHaveLength(0);
  terminal.type('y');
  await terminal.waitFor(/Attached Claude Code's conversation/);
  expect(sandbox.launches()[0].contexts.join('')).toMatch(/Old work[\s\S]*Something new/);
});

test('screen 4 resumes a native conversation, and shows what was said in that session', async () => {
  const { sandbox, log } = setUp();
  const { id } = log().user('Rotate the tokens').agent('Half way there').save();
  const terminal = sandbox.open([]);
  await terminal.waitFor('baton');
  terminal.type('4');
  await terminal.waitFor('Half way there');
  terminal.type('\r');
  await terminal.waitFor('Session 2, Claude Code');
  expect(sandbox.launches()).toMatchObject([{ name: 'claude', resumed: true, id }]);
  await terminal.waitForGone('Half way there');
  terminal.type('v');
  await terminal.waitFor(/Session 2[\s\S]*Half way there/);
});

test("another baton's agent is ended only when the user picks that", async () => {
  const { sandbox } = setUp();
  sandbox.run('task', 'start', 'Shared');
  const other = sandbox.open(['switch', 'codex'], [{ wait: true }]);
  await other.waitFor('codex is waiting');
  const terminal = sandbox.open([]);
  await terminal.waitFor('Codex is at work here');
  terminal.type('x\r');
  await terminal.waitFor(/End it and go on.*\n.*▸ Not now/);
  terminal.type('\r');
  await terminal.waitForGone('Not now');
  expect(sandbox.json('status').running).toMatchObject({ provider: 'codex' });
  terminal.type('x\r');
  await terminal.waitFor('Not now');
  terminal.type('y');
  await other.waitForExit();
  await terminal.waitFor('Claude Code exited normally');
});
