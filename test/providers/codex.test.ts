import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { codex } from '../../src/providers/codex/codex.ts';
import { configArgs } from '../../src/providers/codex/config-args.ts';
import { installScript, launchRequest, writeFile } from './request.ts';

const configOf = ({ args }) => parse(args.filter((_, index) => args[index - 1] === '-c').join('\n'));

/** Installs an app server that gives one answer to any question. Returns how often it has been started. */
function installAppServer(request, answer) {
  const starts = writeFile(join(request.root, 'starts'));
  installScript(
    request,
    `require('fs').appendFileSync(${JSON.stringify(starts)}, '.');
    require('readline').createInterface(process.stdin).on('line', (line) => {
      const { id, method } = JSON.parse(line);
      if (id) console.log(JSON.stringify({ id, ...(method === 'initialize' ? { result: {} } : ${JSON.stringify(answer)}) }));
    });`,
  );
  return () => readFileSync(starts).length;
}

test('any text survives as a TOML key and value', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii' }));
  fc.assert(
    fc.property(text, text, (key, value) => {
      const table = { [`k${key}`]: [value, 0, true] };
      expect(configOf({ args: configArgs('a', table) })).toEqual({ a: table });
    }),
  );
});

test('stays out of the shared server, once', async () => {
  for (const nativeArgs of [[], ['--no-daemon']]) {
    const { args } = await codex.plan(launchRequest({ nativeArgs }));
    expect(args.filter((arg) => arg === '--no-daemon')).toHaveLength(1);
  }
});

test.each(['resume', 'fork', '--last'])('refuses %s', async (option) => {
  await expect(codex.plan(launchRequest({ nativeArgs: [option] }))).rejects.toMatchObject({
    code: 'bad_input',
    hint: expect.stringContaining('baton resume codex'),
  });
});

describe('hook trust', () => {
  const ours = { source: 'sessionFlags', key: '/<flags>/config.toml:0', currentHash: 'sha256:ours' };
  const second = { ...ours, key: '/<flags>/config.toml:1' };
  const third = { ...ours, key: '/<flags>/config.toml:2' };
  const theirs = { source: 'project', key: '/shop/hooks.json:0', currentHash: 'sha256:theirs' };
  const listing = (...hooks) => ({ result: { data: [{ hooks }] } });
  const trusted = Object.fromEntries([ours, second, third].map(({ key }) => [key, { trusted_hash: 'sha256:ours' }]));

  test("covers baton's hook only, and is asked for once per build and definition", async () => {
    const request = launchRequest({ dryRun: false });
    const starts = installAppServer(request, listing(theirs, ours, second, third));
    for (const dryRun of [false, false, true]) {
      expect(configOf(await codex.plan({ ...request, dryRun })).hooks.state).toEqual(trusted);
    }
    expect(starts()).toBe(1);
    await codex.plan({ ...request, hookCommands: [['/moved/baton', 'hook']] });
    await codex.plan(request);
    expect(starts()).toBe(2);
    appendFileSync(request.executable, '// upgraded');
    await codex.plan(request);
    expect(starts()).toBe(3);
  });

  test('is a visible placeholder in a dry run that does not know it', async () => {
    expect((await codex.plan(launchRequest())).args.join(' ')).toContain('<asked of Codex>');
  });

  test.each(['state/baton/codex-hook-trust.json', 'state/baton'])('survives junk at %s', async (path) => {
    const request = launchRequest({ dryRun: false });
    installAppServer(request, listing(ours, second, third));
    writeFile(join(request.root, path), '{"half');
    expect(configOf(await codex.plan(request)).hooks.state).toEqual(trusted);
  });

  test.each([
    ['refuses the question', { error: { code: -32601 } }],
    ['does not list the hook', listing(theirs)],
    ['answers in another shape', { result: {} }],
  ])('when Codex %s, the launch has MCP but no hook, and the next one asks again', async (_, answer) => {
    const request = launchRequest({ dryRun: false });
    const starts = installAppServer(request, answer);
    expect(Object.keys(configOf(await codex.plan(request)))).toEqual(['mcp_servers']);
    await codex.plan(request);
    expect(starts()).toBe(2);
  });
});

test.each([
  'sessions/2027/01/02/rollout-2027-01-02T10-00-00-one.jsonl',
  'sessions/2027/01/02/rollout-2027-01-02T10-00-00-one.jsonl.zst',
  'archived_sessions/rollout-2027-01-02T10-00-00-one.jsonl',
])('finds %s, and only in the home in use', (name) => {
  const { env, root } = launchRequest();
  const log = writeFile(join(root, 'work', name));
  const atWork = { ...env, CODEX_HOME: join(root, 'work') };
  expect(codex.findLog({ nativeId: 'one', logPath: join(root, 'work/sessions/old.jsonl') }, atWork)).toBe(log);
  expect(codex.findLog({ nativeId: 'ne', logPath: null }, atWork)).toBeUndefined();
  expect(codex.findLog({ nativeId: 'one', logPath: log }, env)).toBeUndefined();
});

const loggedOut = { account: null, requiresOpenaiAuth: true };

test.each([
  [{ account: { type: 'chatgpt', email: 'a@example.com' } }, {}, 'yes', 'ChatGPT account'],
  [{ account: null, requiresOpenaiAuth: false }, {}, 'yes', 'custom provider'],
  [loggedOut, {}, 'no', null],
  [loggedOut, { env: { CODEX_API_KEY: 'dummy' } }, 'unknown', 'depends on CODEX_API_KEY'],
  [loggedOut, { nativeArgs: ['--oss'] }, 'unknown', 'depends on --oss'],
])('the account %j with %j reads as %s', async (result, changes, state, detail) => {
  const request = launchRequest(changes);
  installAppServer(request, { result });
  expect(await codex.readLogin(request)).toEqual({ state, detail });
});
