import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../support/repo.ts';
import { openAgent, PROVIDER_NAMES, showSession, work } from './support/launch.ts';
import { CONSTRAINT, createTaskWorld, createWorld, OBJECTIVE, ODD_FOLDER } from './support/world.ts';

const NO_HOOKS = {
  claudeSettings: { disableAllHooks: true },
  codexConfig: { features: { hooks: false, plugins: false } },
};

const numbered = (amount, line) => Array.from({ length: amount }, (_, index) => line(index));
const undated = (text) => text.replace(/\d{4}-[\d-]+T[\d:.]+Z/g, '');
const linesMissingFrom = (text, lines) => lines.filter((line) => !text.includes(line));

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  test.each([
    ['English', (index) => `Rule ${index}: keep the order of chunks whenever an upload is resumed.`],
    ['Japanese', (index) => `規則${index}：再開時もチャンクの順序を保つこと 🧩`],
  ])('gets a full-size brief in %s, and the tools, in its first request', async (_, rule) => {
    const world = await createTaskWorld({ folder: ODD_FOLDER });
    await world.baton('task', 'update', ...numbered(400, rule).flatMap((text) => ['--add-constraint', text]));
    const { brief } = await world.batonJson('switch', provider, '--dry-run');
    expect(brief.bytes).toBeGreaterThan(15_500);

    const decision = 'Keep offsets in SQLite';
    const requests = await work(world, ['switch', provider], { mcp: 'record_decision', args: { decision } });
    expect(requests).toHaveLength(2);
    expect(linesMissingFrom(undated(requests[0].text), undated(brief.text).split('\n'))).toEqual([]);
    expect(requests[0].json).toContain('mcp__baton__record_decision');
    expect(await showSession(world, 1)).toMatchObject({
      handoff: { status: 'delivered', deliveredBy: 'hook' },
      entries: [{ kind: 'decision', text: decision, author: provider }],
    });
  });

  test('opens idle under `run`, and is reminded of the task after a compaction', async () => {
    const world = await createTaskWorld();
    const agent = openAgent(world, 'run', provider);
    await agent.idle();
    const requests = await agent.say('Where were we?');
    expect(world.model.requests).toEqual(requests);
    expect(requests).toHaveLength(1);
    expect(requests[0].text).toContain('Where were we?');
    expect(requests[0].text).toContain(OBJECTIVE);

    await world.baton('task', 'update', '--add-constraint', 'Leave the schema alone');
    await agent.compact('We have only just begun.');
    const [compacted] = await agent.say('And now?');
    for (const rule of [CONSTRAINT, 'Leave the schema alone']) expect(compacted.text).toContain(rule);
    expect(await agent.exit()).toBe(0);
  });

  test('with hooks switched off, has the brief only once it fetches it', async () => {
    const world = await createTaskWorld(NO_HOOKS);
    const [unaware] = await work(world, ['switch', provider]);
    expect(unaware.text).not.toContain(OBJECTIVE);
    expect((await showSession(world, 1)).handoff).toMatchObject({ status: 'missed', deliveredBy: null });

    const requests = await work(world, ['switch', provider], { mcp: 'get_handoff_context' });
    expect(requests[1].toolResults.at(-1)).toContain(OBJECTIVE);
    expect((await showSession(world, 2)).handoff).toMatchObject({ status: 'delivered', deliveredBy: 'mcp' });
  });

  test('can read all of a 140 KB objective', async () => {
    const world = await createWorld();
    const lines = numbered(2050, (index) => `Point ${index} of the specification, which goes on for a good while yet.`);
    const objective = lines.join('\n');
    expect(objective.length).toBeGreaterThan(140_000);
    writeFiles(world.home, { 'objective.md': objective });
    const nextPage = ({ toolResults }) => ({
      mcp: 'get_handoff_context',
      args: { full: true, page: toolResults.length + 1 },
    });
    const start = ['start', provider, '--file', join(world.home, 'objective.md')];
    const requests = await work(world, start, ...numbered(20, () => nextPage));
    expect(linesMissingFrom(requests.at(-1).toolResults.join('\n'), lines)).toEqual([]);
  });
});
