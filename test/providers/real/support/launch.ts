import { Agent, scriptTurn } from './agent.ts';
import { CLIS } from './clis.ts';
import type { Step } from './mock-model.ts';
import type { World } from './world.ts';

/** The providers that a world has by default, and that the shared tests run on. */
export const PROVIDER_NAMES = ['claude', 'codex'];

/** Runs a baton command that opens a provider idle. Name the provider, unless it is Claude or Codex. */
export function openAgent(world: World, ...args: string[]): Agent {
  return new Agent(
    world.openBaton(...args),
    world.model,
    args.find((arg) => arg in CLIS),
  );
}

/** Runs a baton command that sets a provider to work, lets it take the steps, and quits it. */
export async function work(world: World, args: string[], ...steps: Step[]) {
  const finish = scriptTurn(world.model, ...steps);
  const agent = openAgent(world, ...args);
  const requests = await finish(agent.terminal);
  const exitCode = await agent.exit();
  if (exitCode !== 0) throw new Error(`baton exited with ${exitCode}:\n${agent.terminal.screen()}`);
  return requests;
}

export function showSession(world: World, id: number) {
  return world.batonJson('session', 'show', String(id));
}
