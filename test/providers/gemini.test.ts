import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { asContextFile } from '../../src/providers/gemini/context-file.ts';
import { gemini } from '../../src/providers/gemini/gemini.ts';
import { unwatchedRepo } from '../support/conversation.ts';
import { GeminiLog } from '../support/logs/gemini.ts';
import { CWD, RESET, read, tempHome } from './logs/support.ts';
import { launchRequest, writeFile } from './request.ts';

const start = (home = tempHome(), options = {}) => new GeminiLog({ home, cwd: CWD, ...options });

test('a message that is written again counts once, in its last state', async () => {
  const log = start()
    .user('Fix it')
    .edit('a.ts')
    .edit('b.ts', { failed: true })
    .run('make', 0, 'Exit Code: 7 was printed')
    .midTurn('Not that file')
    .call('ask_user', { questions: [{ question: 'Which?' }] }, 'success', '{"answers":{"0":"blue"}}')
    .call('write_todos', { todos: [{ description: 'Dropped', status: 'cancelled' }] }, 'success')
    .call('run_shell_command', { command: 'sleep 9' }, 'cancelled')
    .interrupt()
    .limit(RESET);
  const { story, events } = await read('gemini', log.save().path);
  expect(story).toEqual([
    ['user', 'Fix it', false],
    ['edit', '/shop/a.ts'],
    ['run', 'make', 0, 'Exit Code: 7 was printed'],
    ['user', 'Not that file', true],
    ['user', 'Which? → blue', true],
    ['plan', []],
    ['unfinished', 'run', 'sleep 9'],
    ['interrupt'],
    ['limit', 'quota', RESET],
  ]);
  const tokens = events.filter(({ type }) => type === 'tokens');
  expect(tokens).toMatchObject(Array(6).fill({ input: 120, cachedInput: 400, output: 10 }));
});

test("files, hooks' output and Gemini's nudges are not the user's words", async () => {
  const log = start();
  const parts = (...texts: string[]) => texts.map((text) => ({ text }));
  log.message('user', parts('See @a.ts', '\n--- Content from referenced files ---', 'secret'));
  log.message('user', parts('Go on', '<hook_context>Rules</hook_context>'));
  log.message('user', parts('System: Potential loop detected.'));
  log.message('gemini', parts('[The previous response was interrupted before it completed.]'));
  expect((await read('gemini', log.save().path)).story.map(([, text]) => text)).toEqual(['See @a.ts', 'Go on']);
});

test('a compaction repeats nothing and loses nothing, and a rewind reaches across it', async () => {
  const log = start().user('One').agent('1').user('Two').agent('2').compact('So far').user('Three').agent('3');
  const before = await read('gemini', log.save().path);
  expect(before.story.map(([, text]) => text)).toEqual(['One', '1', 'Two', '2', 'So far', 'Three', '3']);
  expect((await read('gemini', log.rewind(2).user('Four').save().path)).said).toEqual(['One', 'Four']);
});

test('a request that Gemini took back because it failed still counts', async () => {
  const log = start().user('One').agent('1').user('Two').rewind(1).limit(RESET);
  expect((await read('gemini', log.save().path)).said).toEqual(['One', 'Two']);
});

test('the empty log that a resume writes is not the conversation', () => {
  const env = { HOME: tempHome() };
  const empty = start(env.HOME, { startedAt: '2026-03-01' }).save();
  const conversation = { nativeId: empty.id, logPath: null };
  expect(gemini.findLog(conversation, env)).toBeUndefined();
  const { path } = start(env.HOME, { id: empty.id }).user('Hello').save();
  expect(gemini.findLog(conversation, env)).toBe(path);
});

test('a launch is traced only to conversations that had a turn with the brief', async () => {
  const env = { HOME: tempHome() };
  const brief = asContextFile('# baton brief');
  const now = '2026-03-02T00:00:00.000Z';
  const trace = () => gemini.traceLaunch({ root: CWD, env, briefFile: '', startedAt: '2026-03-01T12:00:00.000Z' });
  start(env.HOME, { startedAt: now }).user('In another terminal').save();
  start(env.HOME, { startedAt: '2026-03-01' }).brief(brief).user('Earlier').at(now).brief('').user('By hand').save();
  const log = start(env.HOME, { startedAt: now }).brief(brief).save();
  expect(await trace()).toEqual({ conversations: [], briefed: false });
  log.user('Go on').save();
  expect(await trace()).toEqual({ conversations: [{ nativeId: log.id, logPath: log.path }], briefed: true });
});

test('a prompt goes to an old conversation only once a hook can hold it back', () => {
  const { baton, log, preview } = unwatchedRepo();
  writeFile(join(baton.bin, 'gemini'), '#!/bin/sh\n');
  const { id } = log('gemini').user('Retry uploads').agent('Yes.').save();
  baton.json('session', 'adopt');
  const resumes = (...args: string[]) => baton.json(...args, 'gemini', '--dry-run').resumes;
  expect([resumes('switch'), resumes('resume')]).toEqual([null, id]);
  expect(preview('gemini')).toContain('Agents take turns');
  expect(baton.run('resume', 'gemini', '--prompt', 'Go on', '--dry-run').stderr).toContain('mcp setup gemini');
  baton.json('mcp', 'setup', 'gemini', '--yes');
  expect(resumes('switch')).toBe(id);
});

test('the hook takes only a compression that the user asked for, and no Gemini that a command started', () => {
  const parse = (trigger: string) =>
    gemini.hook.parse(JSON.stringify({ hook_event_name: 'PreCompress', session_id: 'a-1', trigger }))?.kind;
  vi.stubEnv('GEMINI_CLI', undefined);
  expect([parse('manual'), parse('auto')]).toEqual(['compaction', undefined]);
  vi.stubEnv('GEMINI_CLI', '1');
  expect(parse('manual')).toBeUndefined();
  vi.unstubAllEnvs();
});

test.each([
  [undefined, undefined, 'no'],
  ['gemini-api-key', 'dummy', 'yes'],
  ['gemini-api-key', undefined, 'unknown'],
  ['oauth-personal', 'dummy', 'unknown'],
])('the login with the method %s and the key %s is %s', async (selectedType, GEMINI_API_KEY, state) => {
  const request = launchRequest();
  writeFile(
    join(request.env.HOME, '.gemini/settings.json'),
    `// Mine\n${JSON.stringify({ security: { auth: { selectedType } } })}`,
  );
  expect((await gemini.readLogin({ ...request, env: { ...request.env, GEMINI_API_KEY } })).state).toBe(state);
});
