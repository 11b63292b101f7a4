import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findProvider } from '../../../src/providers/registry.ts';
import { KEYS } from '../../support/terminal.ts';
import { read } from '../logs/support.ts';
import { Agent, scriptTurn } from './support/agent.ts';
import { anthropic } from './support/anthropic.ts';
import { PROVIDER_NAMES } from './support/launch.ts';
import { openai } from './support/openai.ts';
import { createWorld } from './support/world.ts';

const BARE_ARGS = { claude: [], codex: ['--no-daemon'] };
const ownTool = (name: string, args: object) => ({ mcp: name, server: 'own', args });
const PLANS = {
  claude: ownTool('TaskCreate', { subject: 'Add a test', description: 'For retries' }),
  codex: ownTool('update_plan', { plan: [{ step: 'Add a test', status: 'pending' }] }),
};

/** Each takes back the last message, and leaves it in the prompt. */
const REWINDS = {
  async claude(agent: Agent) {
    await agent.submit('/rewind');
    await agent.terminal.waitFor('(current)');
    agent.terminal.type(KEYS.up);
    await agent.terminal.waitForGone('❯ (current)');
    agent.terminal.type(KEYS.enter);
    await agent.terminal.waitFor('Restore conversation');
    agent.terminal.type(KEYS.enter);
    await agent.terminal.waitForGone('Restore conversation');
  },
  async codex({ terminal }: Agent) {
    terminal.type(KEYS.escape);
    await terminal.waitFor(/esc again/i);
    terminal.type(KEYS.escape);
    await terminal.waitFor('rewind');
    terminal.type(KEYS.enter);
    await terminal.waitFor('reverted');
  },
};

async function openBare(provider) {
  // Turns a call of the server "own" into one of the CLI's built-in tool.
  for (const dialect of [anthropic, openai]) {
    const { answer } = dialect;
    const spy = vi.spyOn(dialect, 'answer').mockImplementation((...args) => {
      const whole = answer(...args);
      return { ...whole, body: whole.body.replaceAll('mcp__own__', '') };
    });
    onTestFinished(() => spy.mockRestore());
  }
  const world = await createWorld({ subscription: true, codexConfig: { tools: { update_plan: { enabled: true } } } });
  world.env.CLAUDE_CODE_ENABLE_TODO_TOOLS = '1';
  const agent = new Agent(world.open(provider.command, ...BARE_ARGS[provider.name]), world.model);
  const list = () => provider.listConversations(world.root, world.env, {});
  const readLog = async () => read(provider.name, (await list())[0].logPath);
  return { world, agent, list, readLog };
}

describe.each(PROVIDER_NAMES.map((name) => findProvider(name)))('the log that $name writes', (provider) => {
  test('shows edits, failures, the todo list, a compaction, a rewind and the quota', async () => {
    const { world, agent, list, readLog } = await openBare(provider);
    const limits = join(world.root, 'limits.ts');
    await agent.say(
      'Raise the limit',
      { edit: limits, from: 'no such line', to: 'nothing' },
      { edit: limits, from: 'export const retries = 1;', to: 'export const retries = 5;' },
      { shell: 'echo "1 failed"; exit 3' },
    );
    await agent.compact('The limit is five now.');
    await agent.say('Keep the old name');
    await agent.say('Rename everything');
    await REWINDS[provider.name](agent);
    // The rewound message comes back into the prompt.
    await agent.terminal.waitFor('Rename everything');
    await agent.pressUntil(KEYS.ctrlU, (screen) => !screen.includes('Rename everything'));
    const resetsAt = Math.floor(Date.now() / 1000) + 3600;
    world.model.script(PLANS[provider.name], { quotaResetsAt: resetsAt });
    await agent.submit('Go on');

    const answer = ['agent', expect.stringContaining('That ends turn')];
    await expect
      .poll(async () => (await readLog()).story)
      .toEqual([
        ['user', 'Raise the limit', false],
        ['edit', limits],
        ['run', 'echo "1 failed"; exit 3', 3, expect.stringMatching(/^1 failed\n?$/)],
        answer,
        ['compaction', 'The limit is five now.'],
        ['user', 'Keep the old name', false],
        answer,
        ['user', 'Go on', false],
        ['plan', [{ text: 'Add a test', status: 'pending' }]],
        ['limit', 'quota', new Date(resetsAt * 1000).toISOString()],
      ]);
    expect(await readLog()).toMatchObject({ turns: 3, branch: 'main', unrecognised: false });
    expect(await list()).toMatchObject([{ cwd: world.root, firstRequest: 'Raise the limit' }]);
  });

  test('shows a message sent mid-turn, and a command that the user stopped', async () => {
    const { world, agent, readLog } = await openBare(provider);
    const { terminal } = agent;
    const waiting = (name) => `: > ${name}.begun; until [ -e ${name}.done ]; do sleep 0.1; done`;
    const begun = (name) => expect.poll(() => existsSync(join(world.root, `${name}.begun`))).toBe(true);
    const finish = scriptTurn(world.model, { shell: waiting('build') });
    await agent.submit('Build it');
    await begun('build');
    terminal.paste('Use tabs');
    await terminal.waitFor('Use tabs');
    terminal.type(KEYS.enter);
    await terminal.waitFor((screen) => !screen.split(/^[❯›]/m).at(-1).includes('Use tabs'));
    writeFileSync(join(world.root, 'build.done'), '');
    await finish(terminal);

    world.model.script({ shell: waiting('deploy') });
    await agent.submit('Deploy it');
    await begun('deploy');
    terminal.type(KEYS.escape);
    await expect
      .poll(async () => (await readLog()).story.slice(-2))
      .toEqual([['unfinished', 'run', waiting('deploy')], ['interrupt']]);
    expect((await readLog()).story).toContainEqual(['user', 'Use tabs', true]);
  });
});
