import { readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { findProvider } from '../../../src/providers/registry.ts';
import { Agent } from './support/agent.ts';
import { PROVIDER_NAMES } from './support/launch.ts';
import { binDir, createWorld } from './support/world.ts';

const BARE_ARGS = { claude: [], codex: ['--no-daemon'] };

test.runIf(inject('loopbackOnly'))('the tests can reach no network but loopback', () => {
  expect(Object.keys(networkInterfaces())).toEqual(['lo']);
});

describe.each(PROVIDER_NAMES.map((name) => findProvider(name)))('$name without baton', (provider) => {
  test('is the tested version, and counts as logged in', async () => {
    const world = await createWorld();
    expect((await world.run(provider.command, '--version')).stdout).toContain(provider.testedVersion);
    const executable = join(binDir(provider.name), provider.command);
    expect((await provider.readLogin({ executable, env: world.env })).state).toBe('yes');
    const stranger = { PATH: world.env.PATH, HOME: world.env.TMPDIR };
    expect((await provider.readLogin({ executable, env: stranger })).state).toBe('no');
  });

  test('runs commands, edits files, compacts and hits its quota as the mock says', async () => {
    const world = await createWorld({ subscription: true });
    const agent = new Agent(world.open(provider.command, ...BARE_ARGS[provider.name]), world.model);
    const [limits, notes] = ['limits.ts', 'notes.md'].map((name) => join(world.root, name));
    const requests = await agent.say(
      'Raise the limit',
      { shell: 'git log --format=subject:%s' },
      { edit: limits, from: 'export const retries = 1;', to: 'export const retries = 5;' },
      { create: notes, content: 'Raised.\n' },
    );
    expect(requests[0].text).toContain('Raise the limit');
    expect(requests[1].toolResults[0]).toContain('subject:Start');
    expect(readFileSync(limits, 'utf8')).toBe('export const retries = 5;\n');
    expect(readFileSync(notes, 'utf8')).toBe('Raised.\n');

    await agent.compact('The limit is five now.');
    const [compacted] = await agent.say('What is the limit?');
    expect(compacted.text).toContain('The limit is five now.');

    world.model.script({ quotaResetsAt: Math.floor(Date.now() / 1000) + 3600 });
    await agent.submit('Go on');
    await agent.terminal.waitFor(/hit your (5-hour|usage) limit/);
  });
});
