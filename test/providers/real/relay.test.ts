import { expect, test } from 'vitest';
import { readProcess } from '../../../src/system/processes.ts';
import { scriptTurn } from './support/agent.ts';
import { openAgent, showSession } from './support/launch.ts';
import { CONSTRAINT, createTaskWorld } from './support/world.ts';

const RULE = 'Chunks are 4 MB, which is what the proxy lets through';

test.each([
  ['claude', 'codex'],
  ['codex', 'claude'],
])('%s hits its quota, and with no key pressed %s goes on once it is gone', async (from, to) => {
  const world = await createTaskWorld({ subscription: true });
  const agent = openAgent(world, 'run', from, '--relay', to);
  await agent.say(RULE);
  const { pid } = await showSession(world, 1);

  const seen = { limitAt: 0, takenOverAt: 0, firstAlive: true };
  world.model.script(() => {
    seen.limitAt = Date.now();
    return { quotaResetsAt: Math.floor(Date.now() / 1000) + 3600 };
  });
  const finish = scriptTurn(world.model, () => {
    seen.takenOverAt = Date.now();
    return { shell: 'ls' };
  });
  await agent.submit('Now raise the retry limit');
  await agent.terminal.waitFor('takes over in');
  seen.firstAlive = (await readProcess(pid)) !== undefined;
  const [, request] = await finish(agent.terminal);
  console.log(`${from} to ${to}: ${seen.takenOverAt - seen.limitAt} ms from the limit to the next request`);

  expect(seen.firstAlive).toBe(false);
  expect(request.provider).toBe(to);
  for (const fact of [CONSTRAINT, RULE, 'hit its usage limit', 'raise the retry limit'])
    expect(request.text).toContain(fact);
  expect(await agent.exit()).toBe(0);
  const { limits, providers } = await world.batonJson('usage');
  expect(limits.find(({ provider }) => provider === from).limit).toMatchObject({
    kind: 'quota',
    resetsAt: expect.any(String),
  });
  expect(providers.map(({ provider }) => provider).sort()).toEqual(['claude', 'codex']);
});
