import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gemini } from '../../../src/providers/gemini/gemini.ts';
import { KEYS } from '../../support/terminal.ts';
import { read } from '../logs/support.ts';
import { Agent, scriptTurn } from './support/agent.ts';
import { openAgent, showSession, work } from './support/launch.ts';
import { CONSTRAINT, createTaskWorld, createWorld, ODD_FOLDER } from './support/world.ts';

const providers = ['gemini'];
/** Each message by itself, since a brief may quote them too. */
const messagesOf = ({ json }) => JSON.parse(json).contents.flatMap(({ parts }) => parts.map(({ text }) => text));
const RULE = 'Never let a chunk grow past 4 MB';

test('without set-up, the whole brief is in the first request, and the conversation after /clear is resumed', async () => {
  const world = await createTaskWorld({ providers, folder: `${ODD_FOLDER}, too` });
  const long = `Keep @./limits.ts as <b>it</b> is. ${'Keep every byte in order. '.repeat(420)}It ends here.`;
  await world.baton('task', 'update', '--add-requirement', long);
  const settings = () =>
    ['settings', 'trustedFolders'].map((name) => readFileSync(join(world.home, `.gemini/${name}.json`), 'utf8'));
  const before = settings();

  const finish = scriptTurn(world.model);
  const agent = openAgent(world, 'switch', 'gemini');
  const [first] = await finish(agent.terminal);
  for (const text of [long, CONSTRAINT, '`baton task update` takes']) expect(first.text).toContain(text);
  expect(first.json).not.toContain('get_handoff_context');
  await agent.clear('Carry on with the task');
  expect((await agent.say('Think of otters'))[0].text).toContain(CONSTRAINT);
  expect(await agent.exit()).toBe(0);
  expect(agent.terminal.screen()).toContain('mcp setup');
  expect(settings()).toEqual(before);
  expect((await world.run('git', 'status', '--porcelain', '--ignored')).stdout).toBe('');

  await world.baton('task', 'update', '--add-decision', 'Hash each chunk');
  const again = openAgent(world, 'resume', 'gemini');
  await again.terminal.waitFor('Think of otters');
  const [resumed] = await again.say('Go on');
  expect(await again.exit()).toBe(0);
  expect(messagesOf(resumed)).toContain('Think of otters');
  expect(resumed.text).toContain('Hash each chunk');
  const [one, two] = await Promise.all([1, 2].map((id) => showSession(world, id)));
  expect(one.conversations).toHaveLength(2);
  expect(two.conversations).toEqual([one.conversations[1]]);
  for (const { handoff } of [one, two]) expect(handoff).toMatchObject({ status: 'delivered', deliveredBy: 'file' });
});

test('after set-up, the tools write without asking, and hooks checkpoint and bring the rules back', async () => {
  const world = await createTaskWorld({ providers });
  await world.baton('mcp', 'setup', 'gemini', '--yes');
  const finish = scriptTurn(world.model, { mcp: 'set_current_work', args: { current_work: 'Backing off' } });
  const agent = openAgent(world, 'switch', 'gemini');
  const [first] = await finish(agent.terminal);
  expect(first.text.split(CONSTRAINT)).toHaveLength(2);
  expect(first.text).toContain("with baton's MCP tools");
  await agent.say(RULE);
  await agent.submit('/compress');
  await agent.terminal.waitFor(/compress(?:ed|ion)/i);
  await agent.clear(RULE);
  expect((await agent.say('Think of otters'))[0].text).toContain(RULE);
  expect(await agent.exit()).toBe(0);
  const session = await showSession(world, 1);
  expect(session).toMatchObject({ handoff: { status: 'delivered' }, entries: [{ text: 'Backing off' }] });
  expect(session.conversations).toHaveLength(2);
  const checkpoints = await world.batonJson('checkpoint', 'list');
  expect(checkpoints.filter(({ kind }) => kind === 'compaction')).toMatchObject([{ sessionId: 1 }]);
});

test('a conversation begun in a subfolder without baton is read up to its limit, ended, and resumed', async () => {
  const world = await createWorld({ providers });
  const folder = join(world.root, 'web');
  mkdirSync(folder);
  const id = '0b6f3c1e-52a7-4c55-9d0e-7a41c2f8e903';
  const agent = new Agent(world.open('sh', '-c', `cd web && exec gemini --session-id ${id}`), world.model, 'gemini');
  await agent.say(
    RULE,
    { shell: 'echo "429 RESOURCE_EXHAUSTED"; exit 3' },
    { create: 'resume.ts', content: 'export {};\n' },
    { tool: 'write_todos', input: { todos: [{ description: 'Retry', status: 'in_progress' }] } },
  );
  world.model.script({ quotaResetsAt: Date.now() / 1000 + 3600 });
  await agent.submit('Use up the quota');
  await agent.terminal.waitFor('2. Stop');
  agent.terminal.type(KEYS.down);
  await agent.terminal.waitFor('● 2. Stop');
  await agent.pressUntil(KEYS.enter, (screen) => screen.includes('API Error'));

  const [conversation] = await gemini.listConversations(world.root, world.env, {});
  expect(conversation).toMatchObject({ nativeId: id, cwd: folder, firstRequest: RULE });
  const { story, events } = await read('gemini', conversation.logPath);
  expect(story).toEqual([
    ['user', RULE, false],
    ['run', 'echo "429 RESOURCE_EXHAUSTED"; exit 3', 3, '429 RESOURCE_EXHAUSTED'],
    ['edit', join(folder, 'resume.ts')],
    ['plan', [{ text: 'Retry', status: 'in_progress' }]],
    ['agent', expect.stringContaining('That ends turn')],
    ['user', 'Use up the quota', false],
    ['limit', 'quota', null],
  ]);
  expect(events.filter(({ type }) => type === 'tokens')).toMatchObject(Array(4).fill({ input: 100, output: 10 }));

  await (await gemini.findAgent(conversation, world.env)).end();
  await agent.terminal.waitForExit();
  await world.baton('mcp', 'setup', 'gemini', '--yes');
  const [resumed] = await work(world, ['switch', 'gemini']);
  expect(messagesOf(resumed)).toContain(RULE);
  expect(resumed.text).toContain('# baton brief');
  expect(await showSession(world, 2)).toMatchObject({
    conversations: [{ nativeId: id }],
    handoff: { status: 'delivered' },
  });
});
