import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { askAppServer } from '../../../src/providers/codex/app-server.ts';
import { findProvider } from '../../../src/providers/registry.ts';
import { writeFiles } from '../../support/repo.ts';
import { scriptTurn } from './support/agent.ts';
import { openAgent, PROVIDER_NAMES, work } from './support/launch.ts';
import { BATON, binDir, createTaskWorld, createWorld, OBJECTIVE, ODD_FOLDER, type World } from './support/world.ts';

const weather = { command: 'node', args: [join(import.meta.dirname, 'support/weather-server.mjs')] };
const ownHooks = (words) => ({ SessionStart: [{ hooks: [{ type: 'command', command: `echo ${words}` }] }] });

/** What Codex saves when the user accepts their hook on its review screen. */
async function trustOwnCodexHook({ env, root, home }: World) {
  const installation = { executable: join(binDir('codex'), 'codex'), env };
  const { data } = await askAppServer(installation, [], 'hooks/list', { cwds: [root] });
  const [{ key, currentHash }] = data[0].hooks;
  const trust = stringify({ hooks: { state: { [key]: { trusted_hash: currentHash } } } });
  appendFileSync(join(home, '.codex/config.toml'), `\n${trust}`);
}

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  test("keeps the user's own hook and MCP server beside baton's", async () => {
    const world = await createTaskWorld({
      claudeSettings: {
        hooks: ownHooks('Greetings from my hook'),
        permissions: { disableAutoMode: 'disable', allow: ['mcp__weather'] },
      },
      claudeState: { mcpServers: { weather: { ...weather, alwaysLoad: true } } },
      codexConfig: {
        hooks: ownHooks('Greetings from my hook'),
        mcp_servers: { weather: { ...weather, required: true } },
      },
    });
    if (provider === 'codex') await trustOwnCodexHook(world);
    const steps = [{ mcp: 'get_current_task' }, { mcp: 'forecast', server: 'weather' }];
    const requests = await work(world, ['switch', provider], ...steps);
    expect(requests[0].text).toContain('Greetings from my hook');
    expect(requests[0].text).toContain(OBJECTIVE);
    expect(requests[2].toolResults).toEqual([
      expect.stringContaining(OBJECTIVE),
      expect.stringContaining('Light rain later'),
    ]);
  });

  test.each(['--version please', 'doctor'])(
    'takes %j as a prompt, after an option with many values',
    async (prompt) => {
      const world = await createTaskWorld();
      const nativeArgs = provider === 'claude' ? ['--allowedTools', 'Read', 'Grep'] : ['--add-dir', world.env.TMPDIR];
      const [request] = await work(world, ['run', provider, `--prompt=${prompt}`, '--', ...nativeArgs]);
      expect(request.text).toMatch(new RegExp(`^${prompt} ?$`, 'm'));
    },
  );

  test('runs a hook from a folder with spaces, quotes and CJK in its name', async () => {
    const world = await createWorld({ folder: ODD_FOLDER });
    vi.stubEnv('XDG_STATE_HOME', join(world.home, 'state'));
    onTestFinished(() => vi.unstubAllEnvs());
    const adapter = findProvider(provider);
    const launchDir = join(world.root, 'launch');
    writeFiles(world.root, { 'reply.json': adapter.hook.reply('The hook found its file') });
    const plan = await adapter.plan({
      executable: join(binDir(provider), provider),
      env: world.env,
      root: world.root,
      launchDir,
      prompt: 'Hello there',
      nativeArgs: [],
      mcpCommand: ['node', BATON, 'mcp', 'serve'],
      mcpVariables: [],
      hookCommands: [['cat', join(world.root, 'reply.json')]],
      dryRun: false,
    });
    writeFiles(launchDir, plan.files);
    const finish = scriptTurn(world.model);
    const [request] = await finish(world.open(provider, ...plan.args));
    expect(request.text).toContain('The hook found its file');
  });
});

test("Claude has baton's tools beside those of the user's --mcp-config", async () => {
  const world = await createTaskWorld();
  const nativeArgs = ['--mcp-config', JSON.stringify({ mcpServers: { weather } })];
  const agent = openAgent(world, 'run', 'claude', '--', ...nativeArgs);
  const requests = await agent.say('Look around', { mcp: 'get_current_task' });
  expect(requests[1].toolResults[0]).toContain(OBJECTIVE);
  // Nothing holds a request back for the user's server, so it may join a turn later.
  await expect.poll(async () => (await agent.say('Anything else?'))[0].json).toContain('mcp__weather__forecast');
});

test("Claude keeps the hooks and the deny rules of the user's --settings file", async () => {
  const world = await createTaskWorld({ folder: `${ODD_FOLDER} [old] (2)` });
  const settings = { hooks: ownHooks('Greetings from the team'), permissions: { deny: ['Edit(/frozen.txt)'] } };
  writeFiles(world.root, {
    'team/settings.json': JSON.stringify(settings),
    'team/frozen.txt': 'old\n',
    'team/free.txt': 'old\n',
  });
  const paths = ['frozen.txt', 'free.txt'].map((name) => join(world.root, 'team', name));
  const edits = paths.map((edit) => ({ edit, from: 'old', to: 'new' }));
  const [first] = await work(world, ['switch', 'claude', '--', '--settings', 'team/settings.json'], ...edits);
  expect(first.text).toContain('Greetings from the team');
  expect(first.text).toContain(OBJECTIVE);
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(['old\n', 'new\n']);
});

test('Claude at its limit asks what to do, and does not set itself to continue', async () => {
  const world = await createTaskWorld({ subscription: true });
  const agent = openAgent(world, 'run', 'claude');
  await agent.say('Make a start');
  world.model.script({ quotaResetsAt: Math.floor(Date.now() / 1000) + 3600 });
  await agent.submit('Go on');
  expect(await agent.terminal.waitFor('What do you want to do?')).not.toContain('Continuing automatically');
});
