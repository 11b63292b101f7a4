import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { SWITCH_PROMPT } from '../../../../src/domain/recall/turns.ts';
import { findProvider } from '../../../../src/providers/registry.ts';
import { read } from '../../logs/support.ts';
import { Agent, scriptTurn } from './agent.ts';
import { openAgent, showSession } from './launch.ts';
import { binDir, CONSTRAINT, OBJECTIVE, type World } from './world.ts';

const RULE = 'Never let a chunk grow past 4 MB';
const occurrences = (text: string, part: string) => text.split(part).length - 1;
const inAnHour = () => Math.floor(Date.now() / 1000) + 3600;

/** Takes a provider whose hooks are a plugin through a switch, a compaction, /new, a resume with a prompt and a limit. */
export async function launchedJourney(world: World, name: string, compact: (agent: Agent) => Promise<void>) {
  const long = `${'Keep every byte in order. '.repeat(420)}The long rule ends here.`;
  await world.baton('task', 'update', '--add-requirement', long);
  const finish = scriptTurn(world.model, { mcp: 'set_current_work', args: { current_work: 'Splitting files' } });
  const agent = openAgent(world, 'switch', name);
  const [first] = await finish(agent.terminal);
  for (const fact of [OBJECTIVE, CONSTRAINT, long]) expect(occurrences(first.text, fact)).toBe(1);
  expect((await world.batonJson('task', 'show')).journal.at(-1).text).toBe('Splitting files');
  expect(await world.batonJson('handoff', 'list')).toMatchObject([{ status: 'delivered' }]);

  await agent.say(RULE);
  await compact(agent);
  const [compacted] = await agent.say('Said after compacting');
  expect(compacted.text).not.toContain(SWITCH_PROMPT);
  expect(occurrences(compacted.text, CONSTRAINT)).toBe(1);
  const checkpoints = await world.batonJson('checkpoint', 'list');
  expect(checkpoints.filter(({ kind }) => kind === 'compaction')).toMatchObject([{ sessionId: 1 }]);

  await agent.clear('Said after compacting');
  const [cleared] = await agent.say('Said after clearing');
  for (const fact of [CONSTRAINT, RULE]) expect(cleared.text).toContain(fact);
  expect(await agent.exit()).toBe(0);
  const { conversations } = await showSession(world, 1);
  expect(conversations).toHaveLength(2);
  const { said, story } = await read(name, conversations[0].logPath);
  expect(said.slice(1)).toEqual([RULE, 'Said after compacting']);
  expect(story).toContainEqual(['compaction', expect.any(String)]);

  await world.baton('task', 'update', '--add-decision', 'Hash each chunk');
  const finishResumed = scriptTurn(world.model);
  const resumed = openAgent(world, 'resume', name, '--prompt=--help @me');
  const [again] = await finishResumed(resumed.terminal);
  for (const fact of ['Said after clearing', 'Hash each chunk', '--help @me']) expect(again.text).toContain(fact);
  expect((await showSession(world, 2)).conversations).toEqual([conversations[1]]);

  const resetsAt = inAnHour();
  world.model.script({ quotaResetsAt: resetsAt });
  await resumed.submit('Use up the quota');
  await expect.poll(() => storedLimit(world, name)).toMatchObject({ kind: 'quota', resetsAt: expect.any(String) });
  expect(Date.parse(storedLimit(world, name).resetsAt) / 1000).toBeCloseTo(resetsAt, -2);
  return first;
}

/** Has a provider that baton did not start do some work, and checks what baton makes of it. */
export async function bareJourney(world: World, name: string, ...moreSteps) {
  const provider = findProvider(name);
  const agent = new Agent(world.open(provider.command), world.model, name);
  const [limits, created] = ['limits.ts', 'resume.ts'].map((file) => join(world.root, file));
  await agent.say(
    RULE,
    { shell: 'echo "429 rate limit"; exit 3' },
    { create: created, content: 'export {};\n' },
    { edit: limits, from: 'No such line', to: 'Nothing' },
    { edit: limits, from: 'retries = 1', to: 'retries = 5' },
    ...moreSteps,
  );
  const [conversation] = await provider.listConversations(world.root, world.env, {});
  expect(conversation).toMatchObject({ cwd: world.root, firstRequest: RULE });
  const readLog = () => read(name, conversation.logPath);
  const { story, events } = await readLog();
  expect(story.slice(0, 4)).toEqual([
    ['user', RULE, false],
    ['run', 'echo "429 rate limit"; exit 3', 3, '429 rate limit\n'],
    ['edit', created],
    ['edit', limits],
  ]);
  expect(events.find(({ type }) => type === 'tokens')).toMatchObject({ input: 100, cachedInput: 0, output: 10 });
  expect(await world.baton('handoff', 'preview', 'claude')).toContain(RULE);

  const end = async () => {
    await (await provider.findAgent(conversation, world.env)).end();
    await agent.terminal.waitForExit();
    expect(await provider.findAgent(conversation, world.env)).toBeUndefined();
  };
  const readLogin = (env) => provider.readLogin({ executable: join(binDir(name), provider.command), env });
  return { agent, conversation, readLog, readLogin, end };
}

function storedLimit(world: World, name: string) {
  const file = join(world.home, `.local/state/baton/limits/${name}.json`);
  return JSON.parse(readFileSync(file, 'utf8'))[findProvider(name).account(world.env)]?.limit;
}
