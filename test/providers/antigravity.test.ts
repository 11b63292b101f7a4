import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { shellLine } from '../../src/domain/text.ts';
import { antigravity } from '../../src/providers/antigravity/antigravity.ts';
import { AntigravityLog } from '../support/logs/antigravity.ts';
import { createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';
import { CWD, RESET, read, tempHome } from './logs/support.ts';
import { writeFile } from './request.ts';

const STAND_IN = join(import.meta.dirname, '../support/agy.cjs');
const RULE = 'Never send a chunk twice';

function createUser() {
  const baton = createSandbox(createRepo({ 'a.ts': 'a\n' }).root, { providers: [] });
  writeFile(join(baton.bin, 'agy'), `#!/bin/sh\nexec ${shellLine([process.execPath, STAND_IN])} "$@"\n`);
  baton.json('task', 'start', 'Retry uploads', '--constraint', RULE);
  const launch = async (command: string, ...steps: object[]) => {
    baton.env.AGY_STEPS = JSON.stringify(steps);
    const { code, screen } = await baton.launch([command, 'antigravity']);
    expect(code, screen).toBe(0);
    return { screen: screen.replaceAll('\n', ''), ...JSON.parse(readFileSync(join(baton.home, 'agy.json'), 'utf8')) };
  };
  return { ...baton, launch, session: (id: number) => baton.json('session', 'show', String(id)) };
}

test('without set-up the prompt names the brief, which counts as delivered once it is read', async () => {
  const { launch, session, json, run } = createUser();
  const first = await launch('switch');
  expect(first.screen).toContain('baton mcp setup antigravity');
  expect(session(1)).toMatchObject({
    conversations: [{ nativeId: first.requests[0].id }],
    handoff: { status: 'missed' },
  });

  const second = await launch('resume', { view: true });
  expect(second.requests[0].id).toBe(first.requests[0].id);
  expect(second.screen).not.toMatch(/mcp setup|did not resume/);
  expect(session(2).handoff).toMatchObject({ status: 'delivered', deliveredBy: 'file' });
  expect(json('handoff', 'preview', '--full').text).not.toMatch(/Read all of it|wait for the user|see no brief/);
  expect(run('doctor').stdout).toContain('1.5.4 (untested on the real CLI)');
});

test('after set-up the installed hooks and server act for the launch, through /clear and a resume', async () => {
  const { launch, session, json } = createUser();
  json('mcp', 'setup', 'antigravity', '--yes');
  json('hooks', 'disable', 'antigravity');
  const write = { tool: 'set_current_work', input: { current_work: 'Backing off' } };
  const { requests, toSubagents } = await launch(
    'switch',
    write,
    { say: 'Go on' },
    { clear: true, say: 'Again' },
    { subagent: true },
  );
  expect(requests.map(({ injected }) => injected)).toEqual([
    [expect.stringMatching(/^# baton brief[\s\S]*baton's MCP tools/)],
    [],
    [expect.stringContaining(RULE)],
  ]);
  expect(toSubagents).toEqual([]);
  expect(session(1)).toMatchObject({
    conversations: [{ nativeId: requests[0].id }, { nativeId: requests[2].id }],
    entries: [{ text: 'Backing off' }],
    handoff: { status: 'delivered', deliveredBy: 'hook' },
  });

  const resumed = await launch('switch', { clear: true, say: 'Anew' });
  expect(resumed.requests[0]).toMatchObject({ id: requests[2].id, injected: [expect.stringContaining(RULE)] });
  expect(resumed.screen).not.toContain('did not resume');
});

test.each([true, false])('a resume that starts a new conversation is reported (set up: %s)', async (isSetUp) => {
  const { launch, session, json } = createUser();
  if (isSetUp) json('mcp', 'setup', 'antigravity', '--yes');
  const [old] = (await launch('switch')).requests;
  const { screen, requests } = await launch('switch', { forget: true });
  expect(screen).toContain(`Antigravity did not resume conversation ${old.id}`);
  expect(session(2).conversations.at(-1).nativeId).toBe(requests[0].id);
});

test('the log tells what was said, done, refused and cut off', async () => {
  const log = new AntigravityLog({ home: tempHome(), cwd: CWD, startedAt: '2030-01-01T12:00:00Z' })
    .brief('Not the user')
    .user('Fix it')
    .edit('a.ts')
    .edit('b.ts', { failed: true })
    .run('npm test', 1, 'RESOURCE_EXHAUSTED (code 429)')
    .unfinished('edit', 'c.ts')
    .result('user denied permission for write_file(c.ts)', 'ERROR')
    .compact('So far')
    .agent('Going on.')
    .unfinished('run', 'make')
    .limit(RESET);
  const { story, events } = await read('antigravity', log.save().path);
  expect(story).toEqual([
    ['user', 'Fix it', false],
    ['edit', '/shop/a.ts'],
    ['run', 'npm test', 1, 'RESOURCE_EXHAUSTED (code 429)'],
    ['unfinished', 'edit', '/shop/c.ts'],
    ['compaction', 'So far'],
    ['agent', 'Going on.'],
    ['unfinished', 'run', 'make'],
    ['limit', 'quota', RESET],
  ]);
  expect(events[1]).toMatchObject({ type: 'tokens', input: 120, cachedInput: 400, output: 10 });
});

test.each([
  ['agy', true],
  ['backup', false],
])('a process named %s that has the lock open is the agent: %s', async (name, isAgent) => {
  const env = { HOME: tempHome() };
  const lock = writeFile(join(env.HOME, '.gemini/antigravity-cli/presence/a-1.lock'));
  symlinkSync(which.sync('sleep'), join(env.HOME, name));
  const child = spawn(join(env.HOME, name), ['60'], { stdio: [openSync(lock, 'r'), 'ignore', 'ignore'] });
  onTestFinished(() => void child.kill());
  await once(child, 'spawn');
  const agent = await antigravity.findAgent({ nativeId: 'a-1', logPath: null }, env);
  expect(agent?.pid).toBe(isAgent ? child.pid : undefined);
});
