import { expect, test } from 'vitest';
import { CopilotLog } from '../../support/logs/copilot.ts';
import { CWD, read, tempHome } from './support.ts';

const start = () => new CopilotLog({ home: tempHome(), cwd: CWD });

test("only what the user typed counts as the user's words", async () => {
  const log = start()
    .user('Fix it')
    .event('user.message', { content: 'Skill text', source: 'skill-pdf' })
    .event('user.message', { content: 'Continue', isAutopilotContinuation: true })
    .event('user.message', { content: 'Search for it', delivery: 'idle' }, { agentId: 'explorer' })
    .event('assistant.message', { content: 'Found it' }, { agentId: 'explorer' })
    .midTurn('Use tabs');
  expect((await read('copilot', log.save().path)).story).toEqual([
    ['user', 'Fix it', false],
    ['user', 'Use tabs', true],
  ]);
});

test.each([
  [{ errorType: 'rate_limit' }, [['limit', 'rate', null]]],
  [{ errorType: 'rate_limit', errorCode: 'user_weekly_rate_limited' }, [['limit', 'quota', null]]],
  [{ errorType: 'quota', errorCode: 'billing_not_configured' }, [['limit', 'credit', null]]],
  [{ errorType: 'authentication' }, [['limit', 'login', null]]],
  [{ errorType: 'query', message: '429 rate_limit' }, []],
])('the error %j', async (error, story) => {
  expect((await read('copilot', start().event('session.error', error).save().path)).story).toEqual(story);
});

test('a patch, a refused command and one in the background; cached tokens are counted apart', async () => {
  const fileEdits = ['/shop/a.ts', '/shop/b.ts'].map((path) => ({ path }));
  const log = start()
    .call('apply_patch', '*** Begin Patch\n*** Update File: a.ts\n', { success: true, fileEdits })
    .call('bash', { command: 'rm -r x' }, { success: false, error: { code: 'denied' } })
    .call('bash', { command: 'make' }, { success: true, result: { content: '<moved to background>' } })
    .agent('');
  const { story, events } = await read('copilot', log.save().path);
  expect(story).toEqual([
    ['edit', '/shop/a.ts'],
    ['edit', '/shop/b.ts'],
    ['unfinished', 'run', 'rm -r x'],
    ['run', 'make', null, '<moved to background>'],
  ]);
  expect(events.at(-1)).toMatchObject({ type: 'tokens', input: 40, cachedInput: 60, output: 10 });
});
