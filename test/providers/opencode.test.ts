import { readFileSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { logChangedAt } from '../../src/providers/log/location.ts';
import { opencode } from '../../src/providers/opencode/opencode.ts';
import { OpenCodeLog } from '../support/logs/opencode.ts';
import { createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';
import { CWD, RESET, read, tempHome } from './logs/support.ts';
import { launchRequest, writeFile } from './request.ts';

const resume = { nativeId: 'ses_a', logPath: null };
const start = (home = tempHome()) => new OpenCodeLog({ home, cwd: CWD }).user('Begin');
const storyOf = async (log: OpenCodeLog) => (await read('opencode', log.save().path)).story.slice(1);
const planWith = (own: string) => opencode.plan(launchRequest({ env: { OPENCODE_CONFIG_CONTENT: own } }));

test("adds to the user's own plugins and servers, and refuses settings that it cannot add to", async () => {
  const { env } = await planWith('{"plugin":["mine"],"mcp":{"weather":{}}}');
  expect(JSON.parse(env.OPENCODE_CONFIG_CONTENT)).toMatchObject({
    plugin: ['mine', expect.stringMatching(/^file:/)],
    mcp: { weather: {}, baton: { type: 'local' } },
  });
  await expect(planWith('{"plugin":"mine"}')).rejects.toMatchObject({ code: 'bad_input' });
});

test("a dry run does not print a key from the user's settings", () => {
  const baton = createSandbox(createRepo({ 'a.ts': 'a\n' }).root);
  writeFile(`${baton.bin}/opencode`, '#!/bin/sh\n');
  baton.env.OPENCODE_CONFIG_CONTENT = '{"provider":{"own":{"options":{"apiKey":"d81kq0Zp44xw9Ylm72Tb"}}}}';
  baton.json('task', 'start', 'Retry uploads');
  const { stdout } = baton.run('switch', 'opencode', '--dry-run');
  expect(stdout).toContain('apiKey');
  expect(stdout).not.toContain('d81kq0Zp44xw9Ylm72Tb');
});

test('the prompt of a resume keeps the chosen model and agent, and is never dropped quietly', async () => {
  const request = launchRequest({ resume, prompt: 'Go on.', nativeArgs: ['-m', 'router/a/b', '--agent=plan'] });
  expect(JSON.parse((await opencode.plan(request)).files['prompt.json'])).toEqual({
    parts: [{ type: 'text', text: 'Go on.' }],
    agent: 'plan',
    model: { providerID: 'router', modelID: 'a/b' },
  });
  for (const option of ['--pure', '--prompt=Mine', '-c']) {
    await expect(opencode.plan({ ...request, nativeArgs: [option] })).rejects.toMatchObject({ code: 'bad_input' });
  }
});

test('reads replies, refusals, patches and compactions', async () => {
  const error = 'The user rejected permission to use this specific tool call with the following feedback: Not that';
  const log = start()
    .brief('The brief')
    .user('Go on')
    .midTurn('Use tabs')
    .call('question', { input: { questions: [{ question: 'Which store?' }] }, metadata: { answers: [['SQLite']] } })
    .call('bash', { status: 'error', input: { command: 'rm -r data' }, error })
    .call('apply_patch', { metadata: { files: [{ filePath: '/shop/a.ts', movePath: '/shop/b.ts' }] } })
    .call('todowrite', { input: { todos: [{ content: 'Dropped', status: 'cancelled' }] } })
    .compact('So far');
  expect(await storyOf(log)).toEqual([
    ['user', 'Go on', false],
    ['user', 'Use tabs', true],
    ['user', 'Which store? → SQLite', true],
    ['unfinished', 'run', 'rm -r data'],
    ['user', 'Not that', true],
    ['edit', '/shop/a.ts'],
    ['edit', '/shop/b.ts'],
    ['plan', []],
    ['compaction', 'So far'],
  ]);
});

test('reads limits from errors only', async () => {
  const log = start()
    .run('curl', 0, '429 insufficient_quota')
    .fail('APIError', { statusCode: 500 })
    .fail('APIError', { statusCode: 401 })
    .limit(RESET);
  expect((await storyOf(log)).slice(1)).toEqual([
    ['limit', 'login', null],
    ['limit', 'quota', RESET],
  ]);
});

test('a skim keeps the messages and the last todo list of the middle', async () => {
  const log = start().agent('First');
  for (const text of ['Old', 'New'])
    log
      .user(text)
      .plan([{ text, status: 'pending' }])
      .agent('Passed over');
  log.user('Last').save();
  const { story, turns } = await read('opencode', log.path, { firstTurns: 1, lastTurns: 1, middleMessages: 5 });
  expect(turns).toBe(4);
  expect(story.map(([, value]) => value)).toEqual([
    'Begin',
    'First',
    'Old',
    'New',
    [{ text: 'New', status: 'pending' }],
    'Last',
  ]);
});

test('keeps conversations apart, leaves out subagents, and changes nothing', async () => {
  const env = { HOME: tempHome() };
  const mine = start(env.HOME).agent('Mine').save();
  Object.assign(start(env.HOME).agent('Aside'), { parentId: mine.id }).save();
  const before = [readFileSync(mine.file), logChangedAt(mine.path)];
  const found = await opencode.listConversations('/elsewhere', env, { nativeId: 'SES_' });
  expect(found).toMatchObject([{ nativeId: mine.id, logPath: mine.path }]);
  expect((await read('opencode', mine.path)).story.at(-1)).toEqual(['agent', 'Mine']);
  expect(opencode.findLog(resume, env)).toBeUndefined();
  expect([readFileSync(mine.file), logChangedAt(mine.path)]).toEqual(before);
});

test('reads while OpenCode is in the middle of a write', async () => {
  const log = start().agent('Stored').save();
  const writer = new Sqlite(log.file).exec('BEGIN IMMEDIATE; DELETE FROM part');
  onTestFinished(() => void writer.close());
  expect((await read('opencode', log.path)).story.at(-1)).toEqual(['agent', 'Stored']);
});

test('unknown messages are flagged, and a damaged database is neither listed nor called gone', async () => {
  const env = { HOME: tempHome() };
  const log = new OpenCodeLog({ home: env.HOME, cwd: CWD }).raw('{"by":"person"}').save();
  expect((await read('opencode', log.path)).unrecognised).toBe(true);
  const damaged = { HOME: tempHome() };
  const { file, path, id } = start(damaged.HOME).save();
  writeFileSync(file, 'not a database'.repeat(100));
  expect(await opencode.listConversations(CWD, damaged, {})).toEqual([]);
  expect(opencode.findLog({ nativeId: id, logPath: path }, damaged)).toBe(path);
  await expect(read('opencode', path)).rejects.toThrow('not a database');
});
