import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellLine } from '../../src/domain/text.ts';
import type { Provider } from '../../src/providers/provider.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { createLog, type LogProvider } from '../support/logs/index.ts';
import { createRepo } from '../support/repo.ts';
import { BATON, createSandbox } from '../support/sandbox.ts';
import { writeFile } from './request.ts';

const LISTENER = join(import.meta.dirname, '../support/listener.cjs');
const RULE = 'Never log the contents of an upload.';
const PAIRS = PROVIDERS.flatMap((from) =>
  PROVIDERS.filter((to) => to !== from).map((to) => [from.name, to.name, to] as const),
);

/** With nothing set up beforehand. */
function routeOf({ capabilities }: Provider) {
  return capabilities.briefInPlan ? 'plan' : capabilities.needsSetup ? 'pointer' : 'hook';
}

test.each(PAIRS)('a rule said only to %s reaches %s', async (from, to, provider) => {
  const { root } = createRepo({ 'a.ts': 'a\n' });
  const { home, bin, launch } = createSandbox(root);
  const hasStandIn = ['claude', 'codex'].includes(to);
  const listener = `#!/bin/sh\nexec ${shellLine([process.execPath, LISTENER, to, BATON])} "$@"\n`;
  if (!hasStandIn) writeFile(join(bin, provider.command), listener);
  createLog(from as LogProvider, { home, cwd: root })
    .user('Retry uploads')
    .agent('Yes.')
    .user(RULE)
    .agent('Noted.')
    .save();

  const launched = await launch(['switch', to]);
  expect(launched.code, launched.screen).toBe(0);
  const heard = hasStandIn
    ? { args: launched.launch.args, hook: launched.launch.contexts }
    : JSON.parse(readFileSync(join(home, 'heard.json'), 'utf8'));
  expect(String(heard[routeOf(provider)])).toContain(RULE);
  expect(String(heard.args)).not.toContain(RULE);
});
