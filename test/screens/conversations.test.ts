import { rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { adoptConversation } from '../../src/core/conversations/adopt.ts';
import { readOverview } from '../../src/core/project/overview.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { createLog, type LogProvider } from '../support/logs/index.ts';
import { setUp } from '../tui/harness.tsx';

const IN_AN_HOUR = new Date(Date.now() + 3_600_000);

function setUpLogs() {
  const world = setUp();
  const log = (provider: LogProvider, startedAt?: Date) =>
    createLog(provider, { home: world.sandbox.home, cwd: world.repo.root, startedAt });
  return { ...world, log };
}

/** Later than anything that the test has stored so far. */
const soon = () => new Date(Date.now() + 100);

test('with no task, the overview and the brief show the conversation and store nothing', async () => {
  const { project, log, open } = setUpLogs();
  log('claude').user('Rotate the tokens').agent('On it').limit(IN_AN_HOUR).save();
  const ui = await open();
  await ui.sees(/! Claude Code hit its limit 1h 0m ago, back .* x continue in Codex/);
  expect(ui.screen()).toMatch(/Request +Rotate the tokens[\s\S]*x {2}continue it in Codex/);
  ui.type('5');
  await ui.sees(/What Codex would get[\s\S]*Made from Claude Code's conversation[\s\S]*task 1: Rotate the tokens/);
  expect(project.hasState).toBe(false);
});

test('a conversation that begins while it is open shows up, and so does its limit', { timeout: 40_000 }, async () => {
  const { project, log, open } = setUpLogs();
  const ui = await open();
  await ui.sees(/Codex +unknown/);
  const codex = log('codex', soon()).user('Fix the login').agent('Looking').save();
  await expect.poll(ui.screen, { timeout: 15_000 }).toMatch(/Codex worked here just now[\s\S]*Fix the login/);
  await adoptConversation(project, {});
  await ui.sees('Codex was started without baton');
  codex.limit(IN_AN_HOUR).save();
  await expect.poll(ui.screen, { timeout: 15_000 }).toMatch('! Codex hit its limit');
});

test('a limit that the conversation went on from is not shown', async () => {
  const { log, open } = setUpLogs();
  log('claude').user('Rotate the tokens').limit(IN_AN_HOUR).agent('Back again').save();
  const ui = await open();
  ui.type('4');
  await ui.sees('Back again');
  expect(ui.screen()).toContain('› Claude Code worked here');
});

test('c offers the conversation as the task', async () => {
  const { project, log, open } = setUpLogs();
  log('claude').user('Rotate the tokens').save();
  const ui = await open();
  ui.type('c');
  await ui.sees(/"Rotate the tokens"[\s\S]*▸ Make the task from that conversation/);
  ui.type('\r\r');
  await ui.sees('Checkpoint 1 saved');
  expect(readOverview(project)).toMatchObject({ task: { title: 'Rotate the tokens' }, session: { status: 'adopted' } });
});

test.each([
  ['a', 'Attached', 'Old work'],
  ['n', 'Made task #2', 'Something new'],
])('with a task, a then %s adopts a newer conversation', async (key, notice, title) => {
  const { project, log, open } = setUpLogs();
  await startTask(project, { title: 'Old work' });
  log('codex', soon()).user('Something new').save();
  const ui = await open();
  await ui.sees('A newer Codex conversation is outside this task');
  ui.type('4');
  await ui.sees('○ codex Something new');
  ui.type(`a${key}`);
  await ui.sees(new RegExp(`${notice}[\\s\\S]*● Codex +adopted[\\s\\S]*you +Something new`));
  await expect.poll(ui.screen).not.toContain('○ codex');
  expect(readOverview(project).task?.title).toBe(title);
});

test('a transcript is masked and harmless, and a long one says what it skips', async () => {
  const { log, open } = setUpLogs();
  const key = `ghp_${'aB3dE6gH9j'.repeat(4).slice(0, 36)}`;
  const claude = log('claude').user(`Use ${key} \x1b]0;owned\x07`).run('npm test', 1, 'FAIL login');
  for (let turn = 2; turn <= 1000; turn++) claude.user(`request ${turn}`).agent(`answer ${turn}`);
  claude.save();
  const ui = await open();
  ui.type('4');
  await ui.sees(/Skipped in the middle: 680 of 1000 turns[\s\S]*\$ npm test \(exit 1\)[\s\S]*FAIL login/);
  expect(ui.screen()).not.toContain(key);
  expect(ui.coloured()).not.toContain('\x1b]0;');
  ui.type('\tG');
  await ui.sees('answer 1000');
});

test('/ searches the logs of both providers, and P pins a hit', async () => {
  const { project, log, open } = setUpLogs();
  log('claude').user('Rotate the tokens').user('Keep Redis out of it').save();
  await adoptConversation(project, {});
  log('codex').user('Go on').agent('I dropped the redis client').save();
  await adoptConversation(project, { attach: true });
  const ui = await open();
  ui.type('4/redis');
  await ui.sees(/In the logs +2[\s\S]*you +Keep Redis out of it[\s\S]*agent +….* redis client/);
  expect(ui.coloured()).toContain('\x1b[43mredis');
  ui.type('\rP');
  await ui.sees('▸ Constraint');
  ui.type('d');
  await ui.sees('Decision pinned');
  expect(readOverview(project).task?.journal).toMatchObject([{ kind: 'decision', text: 'Keep Redis out of it' }]);
});

test.each([
  ['is gone', (path: string) => rmSync(path), /is gone/],
  ['is unrecognised', (path: string) => writeFileSync(path, '{"novel":1}\n'.repeat(20)), /recognised/],
])('a log that %s is named in the transcript, the search and the brief', async (_, spoil, line) => {
  const { project, log, open } = setUpLogs();
  const { path } = log('claude').user('Rotate the tokens').save();
  await adoptConversation(project, {});
  spoil(path);
  const ui = await open([240, 40]);
  ui.type('4');
  await ui.sees(line);
  ui.type('/rotate\r');
  await ui.sees(/In the logs +0[\s\S]*Nothing in the task's/);
  expect(ui.screen()).toMatch(line);
  ui.type('5');
  await ui.sees(new RegExp(`! .*${line.source}[\\s\\S]*# baton brief`));
});

test('with read_logs off, no conversation shows and each screen says why', async () => {
  const { repo, project, log, open } = setUpLogs();
  repo.write({ '.baton.yml': 'read_logs: false\n' });
  log('claude').user('Rotate the tokens').save();
  const ui = await open([200, 40]);
  await ui.sees(/Welcome[\s\S]*read_logs: false/);
  ui.type('4');
  await ui.sees(/Logs[\s\S]*read_logs: false/);
  await startTask(project, { title: 'By hand' });
  ui.type('5');
  await ui.sees(/read_logs: false[\s\S]*# baton brief/);
  expect(ui.frames.join('')).not.toContain('Rotate the tokens');
});

test('screen 5 warns of drift', async () => {
  const { project, log, open } = setUpLogs();
  log('claude', new Date(Date.now() - 3.5 * 86_400_000))
    .user('Rotate the tokens')
    .edit('lost.ts')
    .save();
  await adoptConversation(project, {});
  const ui = await open();
  ui.type('5');
  await ui.sees(/! No longer there: lost.ts[\s\S]*# baton brief/);
});
