import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { endProcess } from '../../../../src/system/end-process.ts';
import { Agent } from './agent.ts';
import type { World } from './world.ts';

/** Opens plain `codex`. The shared server and update loop that it starts in the world's home end with the test. */
export async function openSharedCodex(world: World): Promise<Agent> {
  const records = ['daemon-updater.pid', 'daemon.pid'].map((name) =>
    join(world.home, '.codex/app-server-daemon', name),
  );
  onTestFinished(async () => {
    for (const record of records.filter(existsSync)) await endProcess(JSON.parse(readFileSync(record, 'utf8')).pid);
  });
  const agent = new Agent(world.open('codex'), world.model);
  // The model's name shows once the server answers. The first start copies 400 MB.
  await agent.terminal.waitFor(/GPT-/i, 120_000);
  return agent;
}
