import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { createRepo, writeFiles } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';

const SETTINGS = '.claude/settings.json';
const CONFIG = '.codex/config.toml';
const greet = { hooks: [{ type: 'command', command: 'greet' }] };

function setUp(files = {}, options = {}) {
  const baton = createSandbox(createRepo().root, options);
  writeFiles(baton.home, files);
  const read = (name: string) => readFileSync(join(baton.home, name), 'utf8');
  const edit = (name: string, change: (text: string) => string) =>
    writeFiles(baton.home, { [name]: change(read(name)) });
  const statuses = () =>
    baton
      .json('hooks', 'status')
      .filter(({ provider }) => ['claude', 'codex'].includes(provider))
      .map(({ status }) => status);
  return { ...baton, read, edit, statuses, has: (name: string) => existsSync(join(baton.home, name)) };
}

test.each([
  ['no files', {}],
  ['empty containers', { [SETTINGS]: '{"hooks":{"PreCompact":[]}}', '.claude.json': '{}', [CONFIG]: '' }],
  [
    'hooks, servers and comments',
    {
      [SETTINGS]: `${JSON.stringify({ hooks: { SessionStart: [greet] }, model: 'x' }, null, '\t')}\n`,
      '.claude.json': JSON.stringify({ mcpServers: { own: { command: 'own' } } }, null, 2),
      [CONFIG]:
        '# Mine\nmodel   = "x" # fast\n\n[[hooks.SessionStart]]\n[[hooks.SessionStart.hooks]]\ntype = "command"\ncommand = "greet"\n\n[mcp_servers.own]\ncommand = "own"\n# The end',
    },
  ],
  ['a BOM and CRLF', { [SETTINGS]: '\ufeff{\r\n    "a": [1,2]\r\n}\r\n', [CONFIG]: '\ufeffmodel = "x"\r\n' }],
  [
    'inline tables',
    {
      [CONFIG]:
        'mcp_servers = { own = { command = "own" } }\n[hooks]\nstate = {}\nSessionStart = [\n  { hooks = [] }, # mine\n]\n',
    },
  ],
  ['a hooks.json', { '.codex/hooks.json': JSON.stringify({ hooks: { PreCompact: [greet] } }, null, 2) }],
])('with %s, install repeats as nothing and uninstall gives back every byte', (_, files) => {
  const baton = setUp(files);
  const names = [SETTINGS, '.claude.json', CONFIG, '.codex/hooks.json'];
  const readAll = () => Object.fromEntries(names.filter(baton.has).map((name) => [name, baton.read(name)]));
  expect(baton.json('hooks', 'install', '--yes')).toMatchObject(Array(2).fill({ changed: true, status: 'installed' }));
  const installed = readAll();
  expect(() => parse(installed[CONFIG].replace('\ufeff', ''))).not.toThrow();
  for (const [name, text] of Object.entries<string>(files)) {
    if (text.includes('\r')) expect(installed[name]).toMatch(/^\ufeff(?:[^\n]*\r\n)+$/);
  }
  expect(baton.run('hooks', 'install').stdout).toContain('Nothing to change');
  expect(readAll()).toEqual(installed);
  baton.json('hooks', 'uninstall', '--yes');
  expect(readAll()).toEqual(files);
  expect(baton.statuses()).toEqual(['absent', 'absent']);
});

test("what the user adds after an install survives the uninstall, and Codex's trust follows it", () => {
  const baton = setUp();
  baton.json('hooks', 'install', '--yes');
  baton.edit(SETTINGS, (text) => {
    const settings = JSON.parse(text);
    settings.hooks.SessionStart[0].hooks.push(...greet.hooks);
    return JSON.stringify(settings);
  });
  const key = (group: number) => `${join(baton.home, CONFIG)}:session_start:${group}:0`;
  const own = `\n[[hooks.SessionStart]]\nhooks = [{ type = "command", command = "greet" }]\n[hooks.state."${key(1)}"]\ntrusted_hash = "own"\n`;
  baton.edit(CONFIG, (text) => text + own);
  baton.json('hooks', 'uninstall', '--yes');
  expect(JSON.parse(baton.read(SETTINGS))).toEqual({ hooks: { SessionStart: [greet] } });
  expect(parse(baton.read(CONFIG))).toEqual({
    hooks: { SessionStart: [greet], state: { [key(0)]: { trusted_hash: 'own' } } },
  });
});

test("a server of the user's own named baton is left alone", () => {
  const own = '{"mcpServers":{"baton":{"command":"baton","args":["mcp","serve"]}}}';
  const baton = setUp({ '.claude.json': own });
  for (const action of ['install', 'uninstall']) {
    expect(baton.json('hooks', action, 'claude', '--yes')[0].changed).toBe(true);
    expect(baton.read('.claude.json')).toBe(own);
  }
});

test('a link stays a link, even a dangling one, and a file keeps its mode', () => {
  const baton = setUp({ 'dotfiles/settings.json': '{}\n' });
  const links = { [SETTINGS]: '../dotfiles/settings.json', [CONFIG]: '../dotfiles/config.toml' };
  chmodSync(join(baton.home, 'dotfiles/settings.json'), 0o664);
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(join(baton.home, name, '..'));
    symlinkSync(target, join(baton.home, name));
  }
  baton.json('hooks', 'install', '--yes');
  for (const name of Object.keys(links)) expect(lstatSync(join(baton.home, name)).isSymbolicLink()).toBe(true);
  expect(baton.read('dotfiles/config.toml')).toContain('PreCompact');
  expect(statSync(join(baton.home, SETTINGS)).mode & 0o777).toBe(0o664);
});

test.each([
  [SETTINGS, '{\n"key": "private",\n}', 'not valid JSON, at line 3'],
  [SETTINGS, '{"hooks":{"SessionStart":{"key":"private"}}}', 'a list at hooks.SessionStart'],
  [CONFIG, 'a = 1\nkey = "private\n', 'not valid TOML, at line 2'],
])('a malformed %s is refused, and no file is touched', (name, text, reason) => {
  const baton = setUp({ [name]: text });
  const { code, stderr } = baton.run('hooks', 'install', '--yes');
  expect([code, stderr]).toEqual([1, expect.stringContaining(reason)]);
  expect(stderr).not.toContain('private');
  expect([SETTINGS, '.claude.json', CONFIG].filter(baton.has)).toEqual([name]);
  expect(baton.read(name)).toBe(text);
  expect(baton.statuses()).toContain('unknown');
});

test('nothing is written in a dry run, without a terminal, or after a no', async () => {
  const key = `sk-ant-api03-${'Zx9Qw4Er7Ty2'.repeat(7)}`;
  const before = `{\n  "apiKey": "${key}"\n}\n`;
  const baton = setUp({ [SETTINGS]: before });
  const { stdout } = baton.run('hooks', 'install', '--dry-run');
  expect(stdout).toMatch(/^\+ +"PreCompact"[\s\S]*^\+\[mcp_servers\.baton\]/m);
  expect(stdout).not.toContain(key);
  expect(baton.has('.local/state')).toBe(false);
  expect(baton.run('hooks', 'install')).toMatchObject({ code: 1, stderr: expect.stringContaining('--yes') });
  for (const answer of ['n', 'y']) {
    expect(baton.read(SETTINGS)).toBe(before);
    const terminal = baton.open(['hooks', 'install', 'claude']);
    await terminal.waitFor('[y/N]');
    expect(terminal.scrollback()).toContain('"SessionStart"');
    // A running Claude rewrites this file all the time.
    writeFiles(baton.home, { '.claude.json': `{"answer":"${answer}"}` });
    terminal.type(`${answer}\r`);
    expect((await terminal.waitForExit()).exitCode).toBe(answer === 'y' ? 0 : 1);
  }
  expect(JSON.parse(baton.read('.claude.json'))).toMatchObject({ answer: 'y', mcpServers: { baton: {} } });
});

test('the folders come from the environment and from the settings', () => {
  const baton = setUp();
  baton.env.CLAUDE_CONFIG_DIR = join(baton.home, 'work');
  writeFiles(baton.home, {
    '.config/baton/config.yml': `providers: {codex: {env: {CODEX_HOME: ${baton.home}/other}}}`,
  });
  baton.json('hooks', 'install', '--yes');
  const expected = ['work/settings.json', 'work/.claude.json', 'other/config.toml'];
  expect([...expected, SETTINGS, '.claude.json', CONFIG].filter(baton.has)).toEqual(expected);
});

test('only installed providers get hooks, which can be removed after the program is', () => {
  const baton = setUp({}, { providers: ['codex'] });
  expect(baton.run('hooks', 'install', 'claude', '--yes').stderr).toContain('not installed');
  baton.json('hooks', 'install', '--yes');
  expect(baton.statuses()).toEqual(['absent', 'installed']);
  rmSync(join(baton.bin, 'codex'));
  baton.json('hooks', 'uninstall', '--yes');
  expect(baton.has(CONFIG)).toBe(false);
});

test('status and doctor notice a path that is gone, and install repairs it in place', () => {
  const baton = setUp();
  baton.json('hooks', 'install', '--yes');
  const sound = [SETTINGS, CONFIG].map(baton.read);
  for (const name of [SETTINGS, CONFIG]) baton.edit(name, (text) => text.replaceAll(process.execPath, '/gone/node'));
  expect(baton.statuses()).toEqual(['broken', 'broken']);
  expect(baton.run('doctor').stdout).toMatch(/! hooks +codex: broken: \/gone\/node no longer exists/);
  baton.json('hooks', 'install', '--yes');
  expect([SETTINGS, CONFIG].map(baton.read)).toEqual(sound);
});

test('status notices hooks that are untrusted or switched off', () => {
  const baton = setUp({ [SETTINGS]: '{"disableAllHooks":true}' });
  baton.json('hooks', 'install', '--yes');
  baton.edit(CONFIG, (text) => text.replace(':pre_compact:0', ':pre_compact:5'));
  expect(baton.run('hooks', 'status').stdout).toMatch(/disableAllHooks[\s\S]*PreCompact hook is not trusted/);
});

test("disable and enable edit none of the provider's files", () => {
  const baton = setUp();
  baton.json('hooks', 'install', '--yes');
  const before = baton.read(CONFIG);
  baton.json('hooks', 'disable', '--dry-run');
  baton.json('hooks', 'disable', 'CODEX');
  expect(baton.statuses()).toEqual(['installed', 'disabled']);
  expect(baton.read(CONFIG)).toBe(before);
  baton.json('hooks', 'enable');
  expect(baton.statuses()).toEqual(['installed', 'installed']);
});
