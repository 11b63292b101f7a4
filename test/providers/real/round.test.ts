import { expect, test } from 'vitest';
import { openAgent, work } from './support/launch.ts';
import { createTaskWorld } from './support/world.ts';

const ROUND = ['claude', 'codex', 'gemini', 'pi', 'opencode', 'copilot'];
const RULE = 'Never log the contents of an upload.';

test('one task passes through every CLI, and each starts with a rule that only the first was told', async () => {
  const world = await createTaskWorld({ providers: ROUND });
  const [first, ...later] = ROUND;
  const agent = openAgent(world, 'run', first);
  await agent.say(RULE);
  expect(await agent.exit()).toBe(0);

  for (const provider of later) {
    const previousWords = /That ends turn \d+\./g;
    const [request] = await work(world, ['switch', provider]);
    expect(request).toMatchObject({ provider, text: expect.stringContaining(RULE) });
    // Each turn's last words are numbered, so these come from the log of the provider just before.
    expect(request.text.match(previousWords)).toContain(`That ends turn ${ROUND.indexOf(provider)}.`);
  }
  expect(JSON.stringify(await world.batonJson('task', 'show'))).not.toContain(RULE);
  const handoffs = (await world.batonJson('handoff', 'list')).reverse();
  expect(handoffs).toMatchObject(ROUND.map((toProvider) => ({ toProvider, status: 'delivered' })));
}, 400_000);
