import { expect, test } from 'vitest';
import { writeFiles } from '../../support/repo.ts';
import { KEYS } from '../../support/terminal.ts';
import { bareJourney, launchedJourney } from './support/journeys.ts';
import { createTaskWorld, createWorld, ODD_FOLDER } from './support/world.ts';

test("OpenCode gets the brief, MCP and hooks beside the user's settings, and resumes", async () => {
  const world = await createTaskWorld({ providers: ['opencode'], folder: ODD_FOLDER });
  writeFiles(world.home, { 'own.md': 'From my own instructions' });
  world.env.OPENCODE_CONFIG_CONTENT = '{ /* mine */ "instructions": ["{env:HOME}/own.md"], }';
  const first = await launchedJourney(world, 'opencode', async (agent) => {
    await agent.submit('/compact');
    await agent.terminal.waitFor(/Compaction · mock · \d/);
  });
  expect(first.text).toContain('From my own instructions');
});

test('OpenCode started without baton is listed, read, found and ended', async () => {
  const world = await createWorld({ providers: ['opencode'] });
  const todos = [{ content: 'Add a test', status: 'pending', priority: 'high' }];
  const journey = await bareJourney(world, 'opencode', { tool: 'todowrite', input: { todos } });
  const { agent, conversation, readLog, readLogin, end } = journey;
  const { story, events } = await readLog();
  expect(story).toContainEqual(['plan', [{ text: 'Add a test', status: 'pending' }]]);
  expect(events.find(({ type }) => type === 'tokens')).toMatchObject({ cost: 0.12 });

  world.model.script({ shell: 'sleep 60' });
  await agent.submit('Wait');
  await agent.terminal.waitFor('sleep 60');
  agent.terminal.type(KEYS.escape);
  await agent.terminal.waitFor('again to interrupt');
  agent.terminal.type(KEYS.escape);
  await expect
    .poll(async () => (await readLog()).story.slice(-2))
    .toEqual([['unfinished', 'run', 'sleep 60'], ['interrupt']]);

  await agent.submit('/undo');
  await expect.poll(async () => (await readLog()).story).toEqual(story);
  await end();
  await world.baton('session', 'adopt', conversation.nativeId);
  expect((await world.batonJson('task', 'show')).objective).toBe(conversation.firstRequest);
  // On a busy machine OpenCode can take longer to answer than baton waits.
  await expect.poll(async () => (await readLogin(world.env)).state).toBe('yes');
});
