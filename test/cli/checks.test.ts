import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { readProcess } from '../../src/system/processes.ts';
import { GOAL, KEY, sectionOf, unwatchedRepo } from '../support/conversation.ts';
import { createRepo, openRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';

function project(settings: string | undefined, files = {}) {
  const repo = createRepo({ 'a.txt': 'a\n', ...(settings === undefined ? {} : { '.baton.yml': settings }), ...files });
  const baton = createSandbox(repo.root, { programs: ['git', 'ps', 'sh', 'stty', 'sleep', 'yes', 'head'] });
  baton.json('task', 'start', 'T');
  const check = (...args: string[]) => {
    const { code, stdout, stderr } = baton.run('check', ...args, '--json');
    return { code, stderr, checks: stdout ? JSON.parse(stdout) : undefined };
  };
  return { repo, baton, check, verified: () => baton.json('status').results.verified };
}

it('is fresh across a commit, stale after an edit, and fresh again on the same files', () => {
  const { repo, check, verified } = project('test: read line < a.txt; [ "$line" = b ]');
  repo.write({ 'a.txt': 'b\n' });
  expect(check()).toMatchObject({ code: 0, checks: [{ name: 'test', result: 'passed', freshness: 'fresh' }] });
  repo.commit('Same content');
  expect(verified()).toMatchObject([{ id: 1, freshness: 'fresh' }]);

  repo.write({ 'a.txt': 'c\n', 'new.txt': '' });
  expect(verified()).toMatchObject([{ id: 1, freshness: 'stale', changed: ['a.txt', 'new.txt'] }]);
  expect(check()).toMatchObject({ code: 1, checks: [{ id: 2, result: 'failed', exitCode: 1 }] });
  repo.git('checkout', '--', 'a.txt');
  repo.git('clean', '-f');
  expect(verified()).toMatchObject([{ id: 1, result: 'passed', freshness: 'fresh' }]);
});

it('is void when the tree changes during the run, and makes earlier checks stale', () => {
  const { check, verified } = project('checks:\n  first: "true"\n  format: echo b > a.txt\n');
  const expected = [
    { name: 'first', freshness: 'stale', changed: ['a.txt'] },
    { name: 'format', result: 'passed', freshness: 'void', changed: ['a.txt'] },
  ];
  expect(check()).toMatchObject({ code: 1, checks: expected });
  expect(verified()).toMatchObject(expected);
});

it('keeps verified, observed and reported results apart', () => {
  const { repo, baton, log, preview } = unwatchedRepo();
  repo.write({ '.baton.yml': 'test: |\n  echo "FAIL the truth"; exit 3\n' });
  log().user(GOAL).run('npx vitest run', 0, 'ok').save();
  baton.json('session', 'adopt');
  baton.json('checkpoint', 'create', '-t', 'All green, honestly');
  baton.run('check');
  expect(baton.run('status').stdout).toMatch(
    /Verified .*exit code 3, fresh\nObserved +npx vitest run passed.*\nReported +All green/,
  );
  expect(sectionOf(preview(), 'Checks')).toMatch(
    /exit 3` failed with exit code 3 \(verified just now; fresh\)\n {2}> FAIL the truth/,
  );
  expect(sectionOf(preview(), 'Test runs')).toContain('passed (observed');
  expect(sectionOf(preview(), 'Test reports')).toContain('not verified: All green');
});

it('says at completion when no fresh check passes', () => {
  const { repo, baton, check } = project('test: "true"');
  check();
  expect(baton.json('task', 'complete').unverified).toBeNull();
  baton.json('task', 'activate', '1');
  repo.write({ 'a.txt': 'b\n' });
  expect(baton.run('task', 'complete')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No fresh check passes'),
  });
});

it('stores a bounded, masked, printable tail', () => {
  const { repo, check } = project(
    `test: yes filler | head -n 200000; printf '\\033[31mred\\033[0m \\033]0;x\\007 %s\\n10%%\\r100%%' "$(head -n 1 key)"`,
  );
  repo.write({ key: KEY });
  const { output } = check().checks[0];
  expect(output.length).toBeLessThanOrEqual(16_000);
  expect(output).toMatch(/filler\nred {2}\[secret]\n100%$/);
});

describe('a check that is stopped takes its processes along', () => {
  const STUBBORN = `test: |\n  trap '' TERM\n  sleep 600 &\n  echo $! > .git/pid; echo running; wait\n`;
  const expectGone = (root: string) => {
    const pid = Number(readFileSync(join(root, '.git/pid'), 'utf8'));
    return vi.waitFor(async () => expect(await readProcess(pid)).toBeUndefined(), 10_000);
  };

  it('at its timeout', async () => {
    const { repo, check } = project(STUBBORN);
    expect(check('--timeout', '1s')).toMatchObject({ code: 1, checks: [{ result: 'timed out' }] });
    await expectGone(repo.root);
  });

  it.each(['Ctrl-C', 'kill -9'])('on %s, unrecorded', async (how) => {
    const { repo, baton, verified } = project(STUBBORN);
    const terminal = baton.open(['check']);
    await terminal.waitFor(/^running/m);
    if (how === 'Ctrl-C') terminal.type(KEYS.ctrlC);
    else process.kill(terminal.pid, 'SIGKILL');
    expect(await terminal.waitForExit()).toMatchObject(how === 'Ctrl-C' ? { exitCode: 130 } : { signal: 9 });
    await expectGone(repo.root);
    expect(verified()).toEqual([]);
  });
});

describe('without a configured check', () => {
  it("offers the manifest's, and asks only once", () => {
    const { repo, baton, check } = project(undefined, { Makefile: 'test:\n\ttrue\n' });
    writeFileSync(join(baton.bin, 'make'), '#!/bin/sh\n: > .git/ran\n', { mode: 0o755 });
    expect(check()).toMatchObject({ code: 1, stderr: expect.stringContaining('implies `make test`') });
    expect(existsSync(join(repo.root, '.git/ran'))).toBe(false);
    expect(check('--yes').code).toBe(0);
    expect(check().code).toBe(0);
  });

  it.each([
    [{ 'package.json': '{"scripts": {"test": "vitest"}}', 'pnpm-lock.yaml': '' }, 'test: pnpm test\n'],
    [{ 'package.json': JSON.stringify({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) }, ''],
  ])('reads package.json', (files, expected) => {
    expect(project(undefined, files).baton.run('check', '--dry-run').stdout).toBe(expected);
  });
});

it.each([
  ['test: npm test\nchecks:\n  lint:\n    run: x\n    timeout: soon\n', /\.baton\.yml, line 5: checks.lint.timeout/],
  ['test: npm test\nchecks:\n\tlint: x\n', /\.baton\.yml, line 3/],
  ['provider: codex\ntest: [a, b]\n', /line 2: test: expected a command/],
  ['Test: npm test\n', /ignored `Test`/],
])('names the mistake in .baton.yml, and status still works', (settings, message) => {
  const { baton, check } = project(settings);
  expect(check()).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  expect(baton.run('status').code).toBe(0);
});

it('follows the commit and the uncommitted work of a submodule', () => {
  const { repo, check, verified } = project('checks:\n  test: "true"\n  edit: echo 4 > lib/code\n');
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', createRepo({ code: '1' }).root, 'lib');
  const lib = openRepo(join(repo.root, 'lib'));
  const stale = [{ freshness: 'stale', changed: ['lib'] }];
  check('test');
  lib.write({ code: '2' });
  expect(verified()).toMatchObject(stale);
  check('test');
  lib.write({ code: '3' });
  expect(verified()).toMatchObject(stale);
  lib.write({ code: '1' });
  expect(verified()).toMatchObject([{ id: 1, freshness: 'fresh' }]);
  lib.commit('Moved on', { code: '5' });
  expect(verified()).toMatchObject(stale);
  expect(check().checks).toMatchObject([...stale, { freshness: 'void', changed: ['lib'] }]);
});

it.each([
  ['false\necho went on', 1, ''],
  ['false && true\necho went on', 1, ''],
  ['# why\nif true\nthen echo "a\nb" \\\nc\nfi\nhead <<END\nd\nEND\nexit 3\necho went on', 3, 'a\nb c\nd'],
  ['set +e\nfalse\necho $?', 0, '1'],
])('stops the script %j at its first failing line, and shows its breaks', (script, exitCode, output) => {
  const { baton, check } = project(`test: ${JSON.stringify(script)}`);
  const [result] = check().checks;
  expect([result.exitCode, result.output.trim()]).toEqual([exitCode, output]);
  expect(baton.run('check', '--dry-run').stdout).toBe(`test: ${script.replaceAll('\n', ' ↵ ')}\n`);
});

it('names a stale failure at completion, although another check is fresh', () => {
  const { repo, baton, check } = project('checks:\n  test: "false"\n  lint: "true"\n');
  check();
  repo.write({ 'a.txt': 'b\n' });
  check('lint');
  expect(baton.json('task', 'complete').unverified).toBe('Not every check is a fresh pass: test failed (stale).');
});
