import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Agent, scriptTurn } from './support/agent.ts';
import { openAgent } from './support/launch.ts';
import { createWorld } from './support/world.ts';

const GOAL = 'Make uploads survive a dropped connection';
const RULE = 'Chunks are 4 MB, which is what the proxy lets through';
const TEST = `node -e "require('assert').equal(1, 5, 'retries stay at one')" --title=test`;
const BARE = { claude: [], codex: ['--no-daemon'] };

test.each([
  ['claude', 'codex'],
  ['codex', 'claude'],
])('%s, started without baton, hits its quota, and the first baton command hands its work to %s', async (from, to) => {
  const world = await createWorld({ subscription: true });
  const first = new Agent(world.open(from, ...BARE[from]), world.model);
  await first.say(GOAL);
  await first.say(RULE);
  world.model.script(
    { shell: TEST },
    { create: join(world.root, 'resume.ts'), content: 'export {};\n' },
    { quotaResetsAt: Math.floor(Date.now() / 1000) + 3600 },
  );
  await first.submit('Add resume.ts, then raise the retry limit');
  await first.terminal.waitFor(/hit your .*limit/);
  expect(existsSync(join(world.root, '.git/baton'))).toBe(false);

  const finish = scriptTurn(world.model, { mcp: 'search_history', args: { query: 'proxy chunks' } });
  const next = openAgent(world, 'switch', to);
  await next.terminal.waitFor(/is still open[\s\S]*Enter alone/);
  next.terminal.type('y\r');
  await first.terminal.waitForExit();
  const [request, afterSearch] = await finish(next.terminal);

  expect(request.provider).toBe(to);
  const facts = [
    GOAL,
    RULE,
    'hit its usage limit',
    `\`${TEST}\` failed`,
    '> AssertionError [ERR_ASSERTION]: retries stay at one',
  ];
  for (const fact of facts) expect(request.text).toContain(fact);
  expect(request.text).toMatch(/Last request.*raise the retry limit[\s\S]*so far: resume.ts[\s\S]*cut this turn short/);
  expect(afterSearch.toolResults.at(-1)).toContain(RULE);
  expect(await next.exit()).toBe(0);
});
