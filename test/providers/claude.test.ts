import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claude } from '../../src/providers/claude/claude.ts';
import { installScript, launchRequest, writeFile } from './request.ts';

const settingsOf = (plan) => JSON.parse(plan.files['settings.json']);

test('each new conversation gets an id of its own', async () => {
  const [first, second] = [await claude.plan(launchRequest()), await claude.plan(launchRequest())];
  expect(first.args.slice(0, 2)).toEqual(['--session-id', first.nativeId]);
  expect(first.nativeId).not.toBe(second.nativeId);
});

test("a one-word prompt cannot run one of Claude's commands", async () => {
  expect((await claude.plan(launchRequest({ prompt: 'update' }))).args.at(-1)).toBe('update ');
});

test.each(['--resume', '--resume=abc', '-r', '-rabc', '--continue', '-c', '--session-id=abc', '--fork-session'])(
  'refuses %s',
  async (option) => {
    await expect(claude.plan(launchRequest({ nativeArgs: ['--verbose', option] }))).rejects.toMatchObject({
      code: 'bad_input',
      hint: expect.stringContaining('baton resume claude'),
    });
  },
);

describe("the user's --settings", () => {
  const ownHook = { hooks: [{ type: 'command', command: 'greet' }] };
  const own = JSON.stringify({
    env: { TOKEN: 'private' },
    autoContinueAtUsageLimit: true,
    permissions: { allow: ['Bash(ls)'], deny: ['WebFetch'] },
    hooks: { SessionStart: [ownHook], Stop: [ownHook] },
  });

  test.each([
    ['inline', ['--settings', own]],
    ['inline after =', [`--settings=${own}`]],
    ['in a file', ['--settings', 'own.json']],
    ['given twice', ['--settings', '{"model":"dropped"}', '--settings=own.json']],
  ])("%s is merged with baton's", async (_, settingsArgs) => {
    const request = launchRequest({ nativeArgs: [...settingsArgs, '--verbose'] });
    writeFile(join(request.root, 'own.json'), own);
    const plan = await claude.plan(request);
    expect(plan.args.slice(4)).toEqual(['--settings', join(request.launchDir, 'settings.json'), '--verbose']);
    expect(settingsOf(plan)).toEqual({
      env: { TOKEN: 'private' },
      autoContinueAtUsageLimit: true,
      permissions: { allow: ['Bash(ls)', 'mcp__baton'], deny: ['WebFetch'] },
      hooks: {
        SessionStart: [ownHook, { hooks: [{ type: 'command', command: '/opt/node /opt/baton.cjs hook agent 1' }] }],
        PreCompact: [{ hooks: [{ type: 'command', command: '/opt/node /opt/baton.cjs hook agent 1' }] }],
        Stop: [ownHook, { hooks: [{ type: 'command', command: '/opt/node /opt/baton.cjs hook agent 1' }] }],
      },
    });
  });

  test('keeps the meaning of a rule that starts from the folder of its file', async () => {
    const request = launchRequest({ nativeArgs: ['--settings', 'team/own.json'] });
    const unchanged = ['Read(//etc/**)', 'Read(./keys)', 'Bash(/bin/rm *)'];
    const permissions = { deny: ['Edit(/keys/**)', ...unchanged] };
    writeFile(join(request.root, 'team/own.json'), JSON.stringify({ permissions }));
    const { deny } = settingsOf(await claude.plan(request)).permissions;
    expect(deny).toEqual([`Edit(/${request.root}/team/keys/**)`, ...unchanged]);
  });

  test.each([[[]], [['absent.json']], [['list.json']], [['{"a":private}']], [['{"permissions":{"allow":"Bash"}}']]])(
    'is refused, without being quoted, when it is %j',
    async (value) => {
      const request = launchRequest({ nativeArgs: ['--settings', ...value] });
      writeFile(join(request.root, 'list.json'), '[]');
      await expect(claude.plan(request)).rejects.toMatchObject({
        code: 'bad_input',
        message: expect.not.stringContaining(':private'),
      });
    },
  );
});

test('finds a log by id, and only in the configuration folder in use', () => {
  const { env, root } = launchRequest();
  const usual = writeFile(join(root, 'home/.claude/projects/-shop/one.jsonl'));
  const moved = writeFile(join(root, 'work/projects/-elsewhere/two.jsonl'));
  const atWork = { ...env, CLAUDE_CONFIG_DIR: join(root, 'work') };
  expect(claude.findLog({ nativeId: 'one', logPath: null }, env)).toBe(usual);
  expect(claude.findLog({ nativeId: 'one', logPath: usual }, atWork)).toBeUndefined();
  expect(claude.findLog({ nativeId: 'two', logPath: join(root, 'work/projects/-shop/two.jsonl') }, atWork)).toBe(moved);
});

test.each([
  [{ loggedIn: true, authMethod: 'claude.ai', email: 'a@example.com' }, [], 'yes', 'Claude account'],
  [{ loggedIn: false }, [], 'no', null],
  [{ loggedIn: false }, ['--settings=own.json'], 'unknown', 'depends on --settings'],
])('the status %j with the arguments %j reads as %s', async (status, nativeArgs, state, detail) => {
  const request = launchRequest({ nativeArgs });
  installScript(request, `console.log('${JSON.stringify(status)}')`);
  expect(await claude.readLogin(request)).toEqual({ state, detail });
});
