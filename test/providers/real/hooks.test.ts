import { readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../support/repo.ts';
import { Agent } from './support/agent.ts';
import { openAgent, PROVIDER_NAMES } from './support/launch.ts';
import { openSharedCodex } from './support/shared-server.ts';
import { CONSTRAINT, createTaskWorld, createWorld, OBJECTIVE, ODD_FOLDER, type World } from './support/world.ts';

const POINTER = 'is active here';

const compactions = async (world: World) =>
  (await world.batonJson('checkpoint', 'list')).filter(({ kind }) => kind === 'compaction');
const openNative = (world: World, provider: string) =>
  new Agent(world.open(provider, ...(provider === 'codex' ? ['--no-daemon'] : [])), world.model);
const occurrences = (text: string, part: string) => text.split(part).length - 1;

async function expectServed(world: World, agent: Agent) {
  const [first, second] = await agent.say('Said before compacting', { mcp: 'get_current_task' });
  expect(first.text).toContain(POINTER);
  expect(first.text).not.toContain(CONSTRAINT);
  expect(second.toolResults[0]).toContain(OBJECTIVE);
  expect(second.json).not.toContain('record_decision');
  await agent.compact('A summary without the rules');
  const [compacted] = await agent.say('Said after compacting');
  expect(occurrences(compacted.text, CONSTRAINT)).toBe(1);
  expect(await compactions(world)).toMatchObject([{ sessionId: null }]);
  await agent.clear('Said after compacting');
  expect((await agent.say('Said after clearing'))[0].text).toContain(CONSTRAINT);
}

// Installing approves nothing, so Claude would ask before the first call.
const allowed = { claudeSettings: { permissions: { disableAutoMode: 'disable', allow: ['mcp__baton'] } } };

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  test('started without baton is served by the installed hooks and server', async () => {
    const world = await createTaskWorld({ folder: ODD_FOLDER, ...allowed });
    await world.baton('hooks', 'install', provider, '--yes');
    const agent = openNative(world, provider);
    await expectServed(world, agent);
    await agent.exit();

    // By now the CLI has rewritten its own files.
    await world.baton('hooks', 'uninstall', provider, '--yes');
    const [plain] = await openNative(world, provider).say('Alone again');
    expect(plain.json).not.toMatch(/get_handoff_context/);
  });

  test.each([false, true])('launched gets one checkpoint and one reminder (installed: %s)', async (installed) => {
    const world = await createTaskWorld();
    if (installed) await world.baton('hooks', 'install', provider, '--yes');
    const agent = openAgent(world, 'run', provider);
    const [first] = await agent.say('Begin', { mcp: 'set_current_work', args: { current_work: 'Splitting files' } });
    expect(first.text).not.toContain(POINTER);
    expect((await world.batonJson('task', 'show')).journal.at(-1).text).toBe('Splitting files');
    await agent.compact('A summary without the rules');
    const [compacted] = await agent.say('Go on');
    expect(occurrences(compacted.text, CONSTRAINT)).toBe(1);
    expect(await compactions(world)).toMatchObject([{ sessionId: 1 }]);
  });

  test('hears nothing of baton, and shows no error, where there is no task', async () => {
    const world = await createWorld();
    await world.baton('hooks', 'install', provider, '--yes');
    const agent = openNative(world, provider);
    await agent.say('Hello');
    await agent.compact('A summary');
    const [request] = await agent.say('Go on');
    expect(request.json).not.toMatch(/get_handoff_context|mcp__baton/);
    expect(agent.terminal.screen()).not.toMatch(/fail|error|MCP/i);
    expect((await world.batonJson('doctor')).state.exists).toBe(false);
  });

  test('is served from a configuration folder that is moved and linked', async () => {
    const world = await createTaskWorld();
    const [moved, link] = ['moved', 'link'].map((name) => join(world.home, name));
    renameSync(join(world.home, `.${provider}`), moved);
    renameSync(join(world.home, '.claude.json'), join(moved, '.claude.json'));
    symlinkSync(moved, link);
    world.env[provider === 'codex' ? 'CODEX_HOME' : 'CLAUDE_CONFIG_DIR'] = link;
    await world.baton('hooks', 'install', provider, '--yes');
    const [request] = await openNative(world, provider).say('Hello');
    expect(request.text).toContain(POINTER);
  });
});

test('Codex in its shared server is served too', async () => {
  const world = await createTaskWorld();
  await world.baton('hooks', 'install', 'codex', '--yes');
  await expectServed(world, await openSharedCodex(world));
});

test.each(['config.toml', 'hooks.json', ''])('Codex trusts the hooks when ~/.codex/%s is a link', async (name) => {
  const world = await createTaskWorld();
  if (name === 'hooks.json') writeFiles(world.home, { '.codex/hooks.json': '{"hooks":{}}' });
  const [link, target] = [join(world.home, '.codex', name), join(world.home, 'dotfile')];
  renameSync(link, target);
  symlinkSync(target, link);
  await world.baton('hooks', 'install', 'codex', '--yes');
  if (name) expect(readFileSync(target, 'utf8')).toContain('PreCompact');
  expect((await openNative(world, 'codex').say('Hello'))[0].text).toContain(POINTER);
});
