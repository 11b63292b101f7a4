import { expect, test } from 'vitest';
import { writeFiles } from '../../support/repo.ts';
import { KEYS } from '../../support/terminal.ts';
import { bareJourney, launchedJourney } from './support/journeys.ts';
import { createTaskWorld, createWorld, ODD_FOLDER } from './support/world.ts';

const OWN_EXTENSION = `export default (pi) =>
  pi.on('before_agent_start', () => ({ message: { customType: 'own', content: 'From my own extension' } }));`;

test("pi gets the brief, MCP and hooks beside the user's extension, and resumes", async () => {
  const world = await createTaskWorld({ providers: ['pi'], folder: ODD_FOLDER });
  writeFiles(world.home, { '.pi/agent/extensions/own.js': OWN_EXTENSION });
  const first = await launchedJourney(world, 'pi', async (agent) => {
    await agent.submit('/compact');
    await agent.terminal.waitFor(/Compacted from/);
  });
  expect(first.text).toContain('From my own extension');
});

test('pi started without baton is listed, read, found and ended', async () => {
  const world = await createWorld({ providers: ['pi'] });
  const { agent, readLog, readLogin, end } = await bareJourney(world, 'pi');
  const ending = (length: number) => expect.poll(async () => (await readLog()).story.slice(-length));

  world.model.script({ shell: 'sleep 60' });
  await agent.submit('Wait');
  await agent.terminal.waitFor('Elapsed');
  agent.terminal.type(KEYS.escape);
  await ending(2).toEqual([['unfinished', 'run', 'sleep 60'], ['interrupt']]);

  world.model.script({ quotaResetsAt: Date.now() / 1000 + 3600 });
  await agent.submit('Go on');
  await ending(2).toEqual([
    ['user', 'Go on', false],
    ['limit', 'quota', null],
  ]);
  await end();
  expect((await readLogin(world.env)).state).toBe('yes');
  expect((await readLogin({ PATH: world.env.PATH, HOME: world.env.TMPDIR })).state).toBe('no');
});
