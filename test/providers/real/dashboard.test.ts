import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { fingerprintGitDir, openRepo } from '../../support/repo.ts';
import { KEYS, type Terminal } from '../../support/terminal.ts';
import { Agent, scriptTurn } from './support/agent.ts';
import { showSession } from './support/launch.ts';
import type { Step } from './support/mock-model.ts';
import { CONSTRAINT, createWorld, OBJECTIVE, ODD_FOLDER, type World } from './support/world.ts';

const DECISION = 'Offsets are kept in SQLite';

async function press(terminal: Terminal, keys: string, expected: string | RegExp) {
  terminal.type(keys);
  return terminal.waitFor(expected);
}

/** `x` and Enter, one turn of the provider that the menu offers first, and back to the dashboard. */
async function switchTo(terminal: Terminal, world: World, label: string, ...steps: Step[]) {
  await press(terminal, 'x', 'Who goes on with');
  const finish = scriptTurn(world.model, ...steps);
  terminal.type(KEYS.enter);
  const requests = await finish(terminal);
  await new Agent(terminal, world.model).submit('/exit');
  const report = await terminal.waitFor(`${label} exited normally`);
  return { requests, report };
}

/** Leaves out what the CLIs write by themselves: Codex's `[tui]` table, and Claude's counters. */
function providerSettings({ home, root }: World) {
  const read = (name: string) => readFileSync(join(home, name), 'utf8');
  const { tui, ...codex } = parse(read('.codex/config.toml'));
  const { mcpServers, projects } = JSON.parse(read('.claude.json'));
  const { mcpServers: projectServers = {}, allowedTools = [] } = projects[root];
  return { codex, claude: read('.claude/settings.json'), mcpServers, projectServers, allowedTools };
}

test('a task goes from Claude to Codex and back, and the repository and settings stay as they were', async () => {
  const world = await createWorld({ folder: ODD_FOLDER });
  const repo = openRepo(world.root);
  const before = { git: fingerprintGitDir(repo), settings: providerSettings(world) };

  const terminal = world.openBaton();
  const modes = terminal.modes();
  await terminal.waitFor('Overview');
  await press(terminal, 'N', 'New task');
  await press(terminal, `Retry uploads${KEYS.tab}${OBJECTIVE}${KEYS.enter}`, 'Started #1');
  await press(terminal, 'A', 'Constraint');
  terminal.type(KEYS.enter);
  await press(terminal, CONSTRAINT + KEYS.enter, CONSTRAINT);
  await expect.poll(() => world.baton('task', 'show')).toContain(CONSTRAINT);

  const first = await switchTo(
    terminal,
    world,
    'Claude Code',
    { edit: join(world.root, 'limits.ts'), from: 'export const retries = 1;', to: 'export const retries = 5;' },
    { mcp: 'record_decision', args: { decision: DECISION } },
  );
  expect(first.report).toContain('It changed 1 file: limits.ts.');

  await press(terminal, 'c', 'Enter alone saves');
  await press(terminal, KEYS.enter, /Checkpoint \d+ saved/);

  const { requests } = await switchTo(terminal, world, 'Codex', {
    mcp: 'add_remaining',
    args: { items: ['Back off between retries'] },
  });
  expect(world.model.requests.find(({ provider }) => provider === 'codex')).toBe(requests[0]);
  for (const fact of [OBJECTIVE, CONSTRAINT, DECISION, 'limits.ts']) expect(requests[0].text).toContain(fact);

  const [back] = (await switchTo(terminal, world, 'Claude Code')).requests;
  expect(back.toolResults).toEqual(first.requests.at(-1).toolResults);
  expect(back.text).toContain('Back off between retries');
  const sessions = await Promise.all([1, 2, 3].map((id) => showSession(world, id)));
  expect(sessions[2].conversations).toEqual(sessions[0].conversations);
  expect(sessions.map(({ handoff }) => handoff.status)).toEqual(['delivered', 'delivered', 'delivered']);

  terminal.type('q');
  expect((await terminal.waitForExit()).exitCode).toBe(0);
  expect(terminal.modes()).toEqual(modes);
  expect({ git: fingerprintGitDir(repo), settings: providerSettings(world) }).toEqual(before);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe(' M limits.ts');
});
