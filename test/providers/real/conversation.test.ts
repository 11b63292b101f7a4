import { rmSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { KEYS } from '../../support/terminal.ts';
import { scriptTurn } from './support/agent.ts';
import { openAgent, PROVIDER_NAMES, showSession, work } from './support/launch.ts';
import { createTaskWorld, OBJECTIVE, ODD_FOLDER } from './support/world.ts';

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  test('is followed through /clear, and resumes there with a fresh brief', async () => {
    const world = await createTaskWorld({ folder: ODD_FOLDER });
    const agent = openAgent(world, 'run', provider);
    await agent.say('Said before clearing');
    await agent.clear('Said before clearing');
    const [cleared] = await agent.say('Said after clearing');
    expect(cleared.text).toContain(OBJECTIVE);
    // The brief quotes it, but it is no longer a message of its own.
    expect(cleared.text).toContain('[1] Said before clearing');
    expect(cleared.text).not.toMatch(/^Said before clearing/m);
    await agent.exit();
    const { conversations } = await showSession(world, 1);
    expect(conversations).toHaveLength(2);

    await world.baton('task', 'update', '--add-decision', 'Chunks are 8 MB');
    const [resumed] = await work(world, ['resume', provider, '--prompt', 'Back again']);
    expect(resumed.text).toMatch(/^Said after clearing/m);
    expect(resumed.text).toContain('Chunks are 8 MB');
    expect(resumed.text).not.toMatch(/^Said before clearing/m);
    expect((await showSession(world, 2)).conversations).toEqual([conversations[1]]);
  });

  test('a deleted conversation is refused until the user asks for a new one', async () => {
    const world = await createTaskWorld();
    await work(world, ['run', provider, '--prompt', 'Soon forgotten']);
    const [{ nativeId, logPath }] = (await showSession(world, 1)).conversations;
    rmSync(logPath);
    for (const command of ['resume', 'switch']) {
      const refused = world.openBaton(command, provider);
      expect((await refused.waitForExit()).exitCode).toBe(1);
      expect(refused.screen()).toContain(`${nativeId} is gone`);
    }
    expect(await world.batonJson('session', 'list')).toHaveLength(1);

    const [fresh] = await work(world, ['switch', provider, '--new-session']);
    expect(fresh.text).toContain(OBJECTIVE);
    expect(fresh.text).not.toContain('Soon forgotten');
  });

  test('a session that never had a turn does not stand in the way of the next', async () => {
    const world = await createTaskWorld();
    expect(await openAgent(world, 'run', provider).exit()).toBe(0);
    expect([...world.model.requests, ...world.model.asides]).toEqual([]);
    const [first] = await work(world, ['switch', provider]);
    expect(first.text).toContain(OBJECTIVE);
  });
});

test('an archived Codex conversation resumes once the user agrees', async () => {
  const world = await createTaskWorld();
  await work(world, ['run', 'codex', '--prompt', 'Kept in the archive']);
  const [{ nativeId }] = (await showSession(world, 1)).conversations;
  // An override keeps Codex from starting its shared server.
  await world.run('codex', 'archive', '-c', 'analytics.enabled=false', nativeId);

  const finish = scriptTurn(world.model);
  const terminal = world.openBaton('switch', 'codex');
  await terminal.waitFor('Unarchive and resume');
  // The dialog ignores a key that comes too soon to be meant for it.
  await vi.waitFor(() => {
    terminal.type(KEYS.enter);
    return terminal.waitForGone('Unarchive and resume', 500);
  }, 20_000);
  expect((await finish(terminal))[0].text).toContain('Kept in the archive');
});
