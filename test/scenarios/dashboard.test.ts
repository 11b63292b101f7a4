import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATABASE_FILE } from '../../src/db/connection.ts';
import { readProcess } from '../../src/system/processes.ts';
import { createRepo } from '../support/repo.ts';
import { createSandbox, type SandboxOptions } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';

function setUp(options?: SandboxOptions) {
  const repo = createRepo({ 'README.md': 'hello\n' }, `my "shop" 店`);
  return { repo, sandbox: createSandbox(repo.root, options) };
}

test('a newcomer goes from nothing to one provider, on to the other, and back', async () => {
  const { sandbox } = setUp();
  const terminal = sandbox.open([], [{ write: 'made.txt' }]);
  await terminal.waitFor('Welcome');
  terminal.type('xFix the login\r\r');
  await terminal.waitFor(/Claude Code exited normally after .* It changed 1 file: made.txt/);

  terminal.type('x');
  await terminal.waitFor(/Claude Code +resumes its conversation +worked last.*\n.*▸ Codex +starts a new/);
  terminal.type(KEYS.enter);
  await terminal.waitFor(/Codex exited normally after .* It changed no files/);
  terminal.type('x\r');
  await terminal.waitFor('Claude Code exited normally after');
  const [first, second, third] = sandbox.launches();
  expect(second.contexts.join('')).toMatch(/Fix the login[\s\S]*made.txt/);
  expect(third).toMatchObject({ name: 'claude', resumed: true, id: first.id });
  terminal.type('q');
  expect(await terminal.waitForExit()).toEqual({ exitCode: 0, signal: 0 });
});

test('screen 4 resumes a session, and asks before it replaces a deleted conversation', async () => {
  const { sandbox } = setUp();
  sandbox.run('task', 'start', 'Resume me');
  const { launch: first } = await sandbox.launch(['run', 'codex']);
  const terminal = sandbox.open([]);
  await terminal.waitFor('Resume me');
  terminal.type('4j\r');
  await terminal.waitFor('Session 2, Codex');
  expect(sandbox.launches().at(-1)).toMatchObject({ resumed: true, id: first.id });

  rmSync(first.log);
  terminal.type(KEYS.enter);
  await terminal.waitFor(/Start a new conversation\?[\s\S]*is gone/);
  terminal.type('n');
  await terminal.waitForGone('Start a new conversation?');
  expect(sandbox.launches()).toHaveLength(2);
  terminal.type('\ry');
  await terminal.waitFor('Session 3, Codex');
  expect(sandbox.launches().at(-1).resumed).toBe(false);
});

test('an agent that another baton started is shown, and holds the worktree', async () => {
  const { sandbox } = setUp();
  sandbox.run('task', 'start', 'Shared');
  const terminal = sandbox.open([]);
  await terminal.waitFor('no agent running');
  const other = sandbox.open(['switch', 'codex'], [{ wait: true }]);
  await other.waitFor('codex is waiting');
  await terminal.waitFor('Codex is at work here');
  terminal.type('x');
  await terminal.waitFor(/▸ Claude Code +must end Codex first[\s\S]*Codex \(session 1, pid \d+/);
  terminal.type('q');
  process.kill(-other.pid, 'SIGKILL');
  await terminal.waitFor('Codex stopped without baton seeing it');
});

test('a provider that cannot be started leaves a working dashboard', async () => {
  const { sandbox } = setUp({ providers: ['claude'] });
  writeFileSync(join(sandbox.bin, 'claude'), '#!/no/such/shell\n');
  const terminal = sandbox.open([]);
  await terminal.waitFor('Welcome');
  terminal.type('xDoomed\r\r');
  await terminal.waitFor('× Claude Code could not be started');
  terminal.type('6');
  await terminal.waitFor('No jobs');
});

test('with no provider and no clipboard program, x asks the terminal to copy the brief', async () => {
  const terminal = setUp({ providers: [] }).sandbox.open([]);
  await terminal.waitFor('Welcome');
  terminal.type('xCopy me\r\r');
  await terminal.waitFor('Asked the terminal to copy the brief');
  const encoded = /\]52;c;([\w+/=]+)/.exec(terminal.output)?.[1] ?? '';
  expect(Buffer.from(encoded, 'base64').toString()).toContain('# baton brief for task 1: Copy me');
});

test('y copies the brief with the clipboard program', async () => {
  const { sandbox } = setUp({ programs: ['git', 'cat'] });
  for (const name of ['xclip', 'pbcopy']) {
    writeFileSync(join(sandbox.bin, name), '#!/bin/sh\ncat > "$HOME/clipboard"\n', { mode: 0o755 });
  }
  sandbox.run('task', 'start', 'Copy me');
  const terminal = sandbox.open([]);
  await terminal.waitFor('Copy me');
  terminal.type('py');
  await terminal.waitFor('Copied the brief');
  expect(readFileSync(join(sandbox.home, 'clipboard'), 'utf8')).toContain('# baton brief for task 1: Copy me');
});

test('quitting waits for a checkpoint that was typed ahead', async () => {
  const { sandbox } = setUp();
  const terminal = sandbox.open([]);
  await terminal.waitFor('Welcome');
  terminal.type('cIn a hurry\r\rq');
  await terminal.waitForExit();
  expect(sandbox.json('checkpoint', 'list')).toHaveLength(1);
});

test.each([
  ['SIGTERM', 143],
  ['SIGINT', 130],
  ['SIGHUP', 129],
])('%s ends it with the terminal restored', async (signal, exitCode) => {
  const terminal = setUp().sandbox.open([]);
  const before = terminal.modes();
  await terminal.waitFor('clean');
  process.kill(terminal.pid, signal);
  expect(await terminal.waitForExit()).toEqual({ exitCode, signal: 0 });
  expect(terminal.modes()).toEqual(before);
  expect(terminal.scrollback()).toBe('');
});

test('it ends when its window is closed', async () => {
  const terminal = setUp().sandbox.open([]);
  await terminal.waitFor('clean');
  terminal.vanish();
  await expect.poll(() => readProcess(terminal.pid), { timeout: 10_000 }).toBeUndefined();
});

test('a window closed on a provider still costs no exit checkpoint', async () => {
  const { sandbox } = setUp();
  sandbox.json('task', 'start', 'Rotate tokens');
  const terminal = sandbox.open([], [{ write: 'half.ts' }, { wait: true }]);
  await terminal.waitFor('Rotate tokens');
  terminal.type('x\r');
  await terminal.waitFor('is waiting');
  terminal.vanish();
  await expect.poll(() => readProcess(terminal.pid), { timeout: 10_000 }).toBeUndefined();
  expect(sandbox.json('session', 'show', '1').lastCheckpoint.kind).toBe('exit');
});

test('a damaged database gets a line and a hint', async () => {
  const { repo, sandbox } = setUp();
  mkdirSync(join(repo.root, '.git/baton'));
  writeFileSync(join(repo.root, '.git/baton', DATABASE_FILE), 'not a database, and long enough to be read as one');
  const terminal = sandbox.open([]);
  const before = terminal.modes();
  expect((await terminal.waitForExit()).exitCode).toBe(1);
  expect(terminal.scrollback()).toMatch(/^.*database is damaged.*\n.*baton doctor.*$/);
  expect(terminal.modes()).toEqual(before);
});
