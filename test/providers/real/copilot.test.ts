import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copilot } from '../../../src/providers/copilot/copilot.ts';
import { writeFiles } from '../../support/repo.ts';
import { KEYS } from '../../support/terminal.ts';
import { read } from '../logs/support.ts';
import { Agent } from './support/agent.ts';
import { openAgent, showSession, work } from './support/launch.ts';
import { binDir, CONSTRAINT, createTaskWorld, createWorld, OBJECTIVE, ODD_FOLDER } from './support/world.ts';

const providers = ['copilot'];

test('a switch puts the whole brief and the tools in the first request, and a tool needs no approval', async () => {
  const world = await createWorld({ providers, folder: ODD_FOLDER });
  const rules = Array.from({ length: 150 }, (_, index) => `Rule ${index} is about ${'uploads and '.repeat(6)}more`);
  await world.baton('task', 'start', 'Retry uploads', ...rules.flatMap((rule) => ['--constraint', rule]));
  const [first] = await work(world, ['switch', 'copilot'], {
    mcp: 'set_current_work',
    args: { current_work: 'Backing off' },
  });
  for (const text of [...rules, '## Reporting']) expect(first.text).toContain(text);
  expect(first.json).toContain('baton-get_handoff_context');
  expect(await showSession(world, 1)).toMatchObject({
    handoff: { status: 'delivered', deliveredBy: 'hook' },
    entries: [{ text: 'Backing off' }],
  });
});

test('follows /clear, points to the brief after a compaction, and resumes the latest conversation', async () => {
  const world = await createTaskWorld({ providers });
  const agent = openAgent(world, 'run', 'copilot');
  await agent.say('Think of herons');
  await agent.clear('Think of herons');
  expect((await agent.say('Think of otters'))[0].text).toContain(CONSTRAINT);
  world.model.script({ text: 'The user likes otters.' });
  await agent.submit('/compact');
  await agent.terminal.waitFor('Compaction completed');
  expect((await agent.say('Go on'))[0].text).toContain("as after a compaction, call baton's get_handoff_context");
  expect(await agent.exit()).toBe(0);
  expect(await world.batonJson('checkpoint', 'list')).toContainEqual(expect.objectContaining({ kind: 'compaction' }));

  const [resumed] = await work(world, ['switch', 'copilot']);
  for (const text of ['The user likes otters.', OBJECTIVE]) expect(resumed.text).toContain(text);
  const [before, after] = await Promise.all([1, 2].map(async (id) => (await showSession(world, id)).conversations));
  expect(before).toHaveLength(2);
  expect(after).toMatchObject([{ nativeId: before[1].nativeId }]);
});

test('a conversation from another worktree is resumed in this one', async () => {
  const world = await createTaskWorld({ providers });
  await work(world, ['switch', 'copilot']);
  const other = join(world.root, '../other');
  await world.run('git', 'worktree', 'add', '--force', other, 'main');
  writeFiles(world.home, { '.copilot/config.json': JSON.stringify({ trustedFolders: [world.root, other] }) });
  const args = ['-C', other, 'resume', 'copilot', '--session', '1', '--prompt', 'Go on', '--', '--allow-all-tools'];
  await work(world, args, { shell: 'echo > here.txt' });
  expect([other, world.root].map((dir) => existsSync(join(dir, 'here.txt')))).toEqual([true, false]);
});

test('without baton: its log is read, and its agent is found and ended', async () => {
  const world = await createWorld({ providers });
  const agent = new Agent(world.open('copilot', '--allow-all-tools'), world.model, 'copilot');
  const [limits, notes] = ['limits.ts', 'notes.md'].map((name) => join(world.root, name));
  const query = `INSERT INTO todos (id, title, status) VALUES ('a', 'Raise it', 'done'), ('b', 'Test it', 'pending')`;
  await agent.say(
    'Raise the retries',
    { edit: limits, from: 'export const retries = 1;', to: 'export const retries = 3;' },
    { edit: limits, from: 'not there', to: 'no matter' },
    { create: notes, content: 'Three.\n' },
    { shell: 'echo FAIL; exit 3' },
    { tool: 'sql', input: { description: 'Plan', query } },
  );
  world.model.script({ shell: 'echo > begun; sleep 600' });
  await agent.submit('Build it');
  await expect.poll(() => existsSync(join(world.root, 'begun'))).toBe(true);
  agent.terminal.type(KEYS.ctrlC);
  await agent.idle();
  world.model.script({ quotaResetsAt: Date.now() / 1000 + 3600 });
  await agent.submit('Try again');

  const [conversation] = await copilot.listConversations(world.root, world.env, {});
  expect(conversation).toMatchObject({ cwd: world.root, firstRequest: 'Raise the retries' });
  const readLog = () => read('copilot', conversation.logPath);
  const todos = [
    { text: 'Raise it', status: 'completed' },
    { text: 'Test it', status: 'pending' },
  ];
  await expect
    .poll(async () => (await readLog()).story)
    .toEqual([
      ['user', 'Raise the retries', false],
      ['edit', limits],
      ['edit', notes],
      ['run', 'echo FAIL; exit 3', 3, 'FAIL'],
      ['plan', todos],
      ['agent', expect.stringContaining('That ends turn')],
      ['user', 'Build it', false],
      ['unfinished', 'run', 'echo > begun; sleep 600'],
      ['interrupt'],
      ['user', 'Try again', false],
      ['limit', 'rate', null],
    ]);
  const { events, ...summary } = await readLog();
  expect(summary).toMatchObject({ turns: 3, branch: 'main', unrecognised: false });
  expect(events.find(({ type }) => type === 'tokens')).toMatchObject({ input: 100, output: 10 });
  expect(readFileSync(limits, 'utf8')).toContain('3');

  await (await copilot.findAgent(conversation, world.env)).end();
  await agent.terminal.waitForExit();
  expect(agent.terminal.modes()).toMatchObject({ alternateScreen: false, cursorVisible: true });
  expect(await copilot.findAgent(conversation, world.env)).toBeUndefined();
});

test('says that nobody is logged in', async () => {
  const world = await createWorld({ providers });
  expect((await world.run('copilot', '--version')).stdout).toContain(copilot.testedVersion);
  const installation = {
    executable: join(binDir('copilot'), 'copilot'),
    env: { PATH: world.env.PATH, HOME: world.home },
  };
  await expect.poll(async () => (await copilot.readLogin(installation)).state).toBe('no');
});
