import { expect, test } from 'vitest';
import { pi } from '../../src/providers/pi/pi.ts';
import { PiLog } from '../support/logs/pi.ts';
import { CWD, read, tempHome } from './logs/support.ts';
import { launchRequest } from './request.ts';

const start = () => new PiLog({ home: tempHome(), cwd: CWD, startedAt: '2030-01-01T13:00:00Z' }).user('Begin');
const storyOf = async (log: PiLog) => (await read('pi', log.save().path)).story.slice(1);

test('resumes by the path of the log, and keeps a prompt from naming a file', async () => {
  const { args } = await pi.plan(launchRequest({ resume: { nativeId: 'a', logPath: '/log.jsonl' }, prompt: '@me' }));
  expect([...args.slice(0, 2), args.at(-1)]).toEqual(['--session', '/log.jsonl', ' @me']);
});

test.each(['-c', '--fork=a', '--no-session'])('refuses %s', async (option) => {
  await expect(pi.plan(launchRequest({ nativeArgs: [option] }))).rejects.toMatchObject({ code: 'bad_input' });
});

test("the user's words are without briefs, attached files and the text of skills", async () => {
  const log = start()
    .brief('The brief')
    .user('<file name="/a.md">\nAttached\n</file>\nRead it')
    .user('<skill name="review" location="/s.md">\nLong text\n</skill>\n\nthe parser')
    .midTurn('Use tabs');
  expect(await storyOf(log)).toEqual([
    ['user', 'Read it', false],
    ['user', '/skill:review the parser', false],
    ['user', 'Use tabs', true],
  ]);
});

test('a command that the user kept from the model is not read', async () => {
  const log = start()
    .message('bashExecution', { command: 'make', output: 'No.', exitCode: 2 })
    .message('bashExecution', { command: 'cat .env', output: 'KEY=1', exitCode: 0, excludeFromContext: true });
  expect(await storyOf(log)).toEqual([['run', 'make', 2, 'No.']]);
});

test.each([
  ['429: {"code":"rate_limit_exceeded"}', [['limit', 'rate', null]]],
  ['OpenAI API error (401): Incorrect key', [['limit', 'login', null]]],
  ['400 {"message":"Your credit balance is too low"}', [['limit', 'credit', null]]],
  ['You have hit your ChatGPT usage limit. Try again in ~60 min.', [['limit', 'quota', '2030-01-01T14:00:00.003Z']]],
  ['500: the rate limiter crashed on request 429', []],
])('reads the error %s', async (error, story) => {
  expect(await storyOf(start().fail(error))).toEqual(story);
});

test('an error that pi is about to retry is no limit', async () => {
  expect(await storyOf(start().fail('429: slow down', { retried: true }))).toEqual([]);
});

test('counts tokens and cost for each request', async () => {
  const { events } = await read('pi', start().agent('Yes.').save().path);
  expect(events.at(-1)).toMatchObject({ type: 'tokens', input: 105, cachedInput: 50, output: 10, cost: 0.25 });
});
