import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findProvider } from '../../../src/providers/registry.ts';
import { endProcess } from '../../../src/system/end-process.ts';
import { listProcesses } from '../../../src/system/processes.ts';
import { Agent } from './support/agent.ts';
import { openAgent, PROVIDER_NAMES, showSession } from './support/launch.ts';
import { openSharedCodex } from './support/shared-server.ts';
import { createTaskWorld, createWorld, type World } from './support/world.ts';

const LOGS = { claude: '.claude/projects', codex: '.codex/sessions' };
const COMMANDS = { claude: 'claude', codex: 'codex --no-daemon' };

/** The agents of the world's conversations. Codex's sort by age. */
function findAgents(world: World, provider: string) {
  const logs = readdirSync(join(world.home, LOGS[provider]), { recursive: true, encoding: 'utf8' });
  const ids = logs.sort().flatMap((name) => /([\da-f-]{36})\.jsonl$/.exec(name)?.[1] ?? []);
  expect(ids).not.toEqual([]);
  return Promise.all(ids.map((nativeId) => findProvider(provider).findAgent({ nativeId, logPath: null }, world.env)));
}

/** Has the agent start a command that does not end, and returns a way to ask whether it runs. */
async function startCommand(world: World, agent: Agent, message = 'Run the long job') {
  const command = `sleep 600.${Math.floor(Math.random() * 1e9)}`;
  const runs = async () => (await listProcesses()).some((found) => found.command === command);
  world.model.script({ shell: `sh -c '${command}'` });
  await agent.submit(message);
  await expect.poll(runs).toBe(true);
  return runs;
}

async function openInShell(world: World, command: string) {
  const shell = world.open('env', 'PS1=ready> ', 'bash', '--norc');
  await shell.waitFor('ready>');
  const modes = shell.modes();
  shell.type(`stty -g > before; ${command}\r`);
  const expectUsable = async () => {
    await shell.waitFor(/ready>$/);
    shell.type('[ "$(stty -g)" = "$(cat before)" ] && echo "line settings" restored\r');
    await shell.waitFor(/^line settings restored\nready>$/m);
    expect(shell.modes()).toEqual(modes);
  };
  return { agent: new Agent(shell, world.model), expectUsable };
}

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  test('is ended in mid-command, and leaves its shell usable', async () => {
    const world = await createWorld();
    const { agent, expectUsable } = await openInShell(world, COMMANDS[provider]);
    const runs = await startCommand(world, agent);
    const [live] = await findAgents(world, provider);
    await live.end();
    expect(await runs()).toBe(false);
    expect(await findAgents(world, provider)).toEqual([undefined]);
    await expectUsable();
  });

  test('is not alive once it was killed, though its log is new and its record is left', async () => {
    const world = await createWorld();
    const { agent } = await openInShell(world, COMMANDS[provider]);
    await agent.say('Hello');
    const [live] = await findAgents(world, provider);
    process.kill(live.pid, 'SIGKILL');
    await expect.poll(() => findAgents(world, provider)).toEqual([undefined]);
    await live.end();
  });

  test('launched by another baton is ended, and that baton closes its session', async () => {
    const world = await createTaskWorld();
    const agent = openAgent(world, 'run', provider);
    const runs = await startCommand(world, agent);
    await endProcess((await showSession(world, 1)).pid);
    expect(await runs()).toBe(false);
    await agent.terminal.waitForExit();
    expect(await showSession(world, 1)).toMatchObject({ status: 'ended', lastCheckpoint: { kind: 'exit' } });
  });
});

test('a Claude that waits to continue at the reset is ended', async () => {
  const world = await createWorld({ subscription: true });
  const { agent, expectUsable } = await openInShell(world, 'claude');
  world.model.script({ quotaResetsAt: Math.floor(Date.now() / 1000) + 3600 });
  await agent.submit('Carry on');
  await agent.terminal.waitFor('Continuing automatically');
  const [live] = await findAgents(world, 'claude');
  await live.end();
  expect(existsSync(join(world.home, `.claude/sessions/${live.pid}.json`))).toBe(false);
  expect(() => process.kill(live.pid, 0)).toThrow('ESRCH');
  await expectUsable();
});

test("in Codex's shared server only the one conversation is stopped, even after its window has closed", async () => {
  const world = await createWorld();
  const first = await openSharedCodex(world);
  const firstRuns = await startCommand(world, first);
  const secondRuns = await startCommand(world, await openSharedCodex(world));
  await first.terminal.close();
  const [live, other] = await findAgents(world, 'codex');
  expect(live.pid).toBe(other.pid);
  expect(await firstRuns()).toBe(true);

  await live.end();
  await expect.poll(firstRuns).toBe(false);
  expect(await secondRuns()).toBe(true);
  expect(await findAgents(world, 'codex')).toEqual([undefined, expect.objectContaining({ pid: other.pid })]);
});

test("a goal in Codex's shared server is paused, so that it starts no further turn", async () => {
  const world = await createWorld();
  const agent = await openSharedCodex(world);
  await startCommand(world, agent, '/goal Finish the long job');
  const [live] = await findAgents(world, 'codex');
  await live.end();
  await agent.terminal.waitFor(/goal paused/i);
  expect(await findAgents(world, 'codex')).toEqual([undefined]);
});
