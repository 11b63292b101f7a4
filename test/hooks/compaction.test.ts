import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createLog } from '../support/logs/index.ts';
import { createFolder, createRepo } from '../support/repo.ts';
import { BATON, createSandbox } from '../support/sandbox.ts';

const RULE = 'Never send a chunk twice';

function setUp() {
  const repo = createRepo({ 'src/a.txt': 'a' });
  const baton = createSandbox(repo.root);
  baton.json('task', 'start', 'Retry uploads', '--constraint', RULE);
  const compactions = () => baton.json('checkpoint', 'list').filter(({ kind }) => kind === 'compaction');
  const hook = (event: string, source?: string, cwd = join(repo.root, 'src')) => {
    const input = JSON.stringify({ hook_event_name: event, session_id: 'abc', cwd, source });
    const args = [BATON, 'hook', 'claude', '--installed'];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { env: baton.env, input, encoding: 'utf8' });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  };
  const listTools = async (cwd: string) => {
    const client = new Client({ name: 'test', version: '1' });
    const args = [BATON, 'mcp', 'serve', '--installed', 'claude'];
    const env = { ...baton.env, BATON_SESSION: 'inherited', BATON_PROJECT: repo.root };
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env }));
    onTestFinished(() => client.close());
    return (await client.listTools()).tools;
  };
  return { ...baton, root: repo.root, compactions, hook, listTools };
}

describe.each(['claude', 'codex'])('launched %s', (provider) => {
  test('gets a checkpoint before a compaction, and the rules after it', async () => {
    const baton = setUp();
    const { launch } = await baton.launch(['run', provider], [{ write: 'b.txt' }, { start: 'compact' }]);
    expect(launch.contexts).toEqual(Array(2).fill(expect.stringContaining(RULE)));
    const [checkpoint, ...others] = baton.compactions();
    expect(others).toEqual([]);
    expect(baton.json('checkpoint', 'show', `${checkpoint.id}`)).toMatchObject({
      sessionId: 1,
      changes: [{ path: 'b.txt' }],
    });
  });

  test('is served in a subfolder, and not in another repository', async () => {
    const baton = setUp();
    const steps = [createRepo().root, join(baton.root, 'src')].map((cwd) => ({ start: 'compact' as const, cwd }));
    const { launch } = await baton.launch(['run', provider], steps);
    expect(launch.contexts).toHaveLength(2);
    expect(baton.compactions()).toHaveLength(1);
  });
});

describe('installed', () => {
  test('hooks take a checkpoint and put the rules back, without attaching the conversation', () => {
    const baton = setUp();
    expect(baton.hook('SessionStart', 'startup')).toMatch(/^.*get_handoff_context.*$/);
    expect(baton.hook('SessionStart', 'resume')).toBe('');
    expect(baton.hook('PreCompact')).toBe('');
    expect(baton.compactions()).toMatchObject([{ sessionId: null }]);
    for (const source of ['compact', 'clear']) expect(baton.hook('SessionStart', source)).toContain(RULE);
    expect(baton.json('session', 'list')).toEqual([]);
  });

  test('hooks put back a rule from the conversation that was cleared', () => {
    const baton = setUp();
    const rule = 'Chunks never exceed four megabytes.';
    createLog('claude', { home: baton.home, cwd: baton.root, startedAt: new Date() }).user('Hello').user(rule).save();
    expect(baton.hook('SessionStart', 'clear')).toContain(rule);
  });

  test('the server only reads, whatever it inherits', async () => {
    const baton = setUp();
    const tools = await baton.listTools(baton.root);
    expect(tools.map(({ name }) => name)).toContain('get_handoff_context');
    expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  });

  test('hooks and server are silent and create nothing where there is no task, or when disabled', async () => {
    const baton = setUp();
    const other = createRepo().root;
    const expectSilence = async (cwd: string) => {
      expect(baton.hook('PreCompact', undefined, cwd) + baton.hook('SessionStart', 'compact', cwd)).toBe('');
      expect(await baton.listTools(cwd)).toEqual([]);
    };
    for (const cwd of [other, createFolder(), baton.home]) await expectSilence(cwd);
    expect([join(other, '.git/baton'), join(baton.home, '.local/state/baton/folders')].filter(existsSync)).toEqual([]);
    baton.json('hooks', 'disable', 'claude');
    await expectSilence(baton.root);
    expect(baton.compactions()).toEqual([]);
  });
});
