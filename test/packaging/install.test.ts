import { chmodSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { name, version } from '../../package.json';
import { Terminal } from '../support/terminal.ts';

const ROOT = join(import.meta.dirname, '../..');
const NOBODY = 65_534;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'baton-install-')));
const tools = join(scratch, 'tools');

const install = (route: string, spec: string) =>
  execa('npm', ['install', '-g', '--prefix', join(scratch, route), spec], { cwd: scratch });

beforeAll(async () => {
  chmodSync(scratch, 0o755);
  // The installed command gets only these on its PATH, so it cannot lean on the checkout or find a real agent.
  mkdirSync(tools);
  symlinkSync(process.execPath, join(tools, 'node'));
  for (const tool of ['git', 'stty']) symlinkSync((await execa('which', [tool])).stdout, join(tools, tool));
  const { stdout: tarball } = await execa('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd: ROOT });
  await Promise.all([install('tarball', join(scratch, tarball)), install('git', `git+${pathToFileURL(ROOT)}`)]);
});

afterAll(() => rmSync(scratch, { recursive: true }));

async function newUser(route: string, ids: { uid?: number; gid?: number } = {}) {
  const home = mkdtempSync(join(scratch, 'home-'));
  chmodSync(home, 0o777);
  const cwd = join(home, 'project');
  const env = { HOME: home, PATH: [join(scratch, route, 'bin'), tools].join(delimiter) };
  const options = { env, extendEnv: false, ...ids };
  await execa('git', ['init', cwd], { ...options, cwd: home });
  const baton = async (args: string[], input = '') => (await execa('baton', args, { ...options, cwd, input })).stdout;
  return { home, cwd, env, baton };
}

async function expectWorkingCli(baton: (args: string[]) => Promise<string>) {
  expect(await baton(['version'])).toContain(version);
  await baton(['task', 'start', 'Rotate tokens']);
  await baton(['checkpoint', 'create']);
  expect(JSON.parse(await baton(['task', 'list', '--json']))).toMatchObject([{ title: 'Rotate tokens' }]);
}

describe.each(['tarball', 'git'])('npm install -g from %s', (route) => {
  const installed = join(scratch, route, 'lib/node_modules', name);

  test('works for a user who cannot write the install folder', async () => {
    rmSync(join(installed, 'dist'), { recursive: true, force: true });
    chmodSync(installed, 0o555);
    onTestFinished(() => chmodSync(installed, 0o755));
    // Permissions do not bind root.
    const { baton, home } = await newUser(route, process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {});
    await expectWorkingCli(baton);
    expect(existsSync(join(installed, 'dist'))).toBe(false);
    expect(existsSync(join(home, '.cache/baton'))).toBe(true);
  });

  test('gives the CLI, the MCP server and the dashboard', async () => {
    const { baton, cwd, env } = await newUser(route);
    await expectWorkingCli(baton);
    expect(existsSync(join(installed, 'dist'))).toBe(true);

    const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '0' } };
    const request = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
    expect(JSON.parse(await baton(['mcp', 'serve'], `${request}\n`)).result.serverInfo).toMatchObject({ version });

    const terminal = new Terminal(join(scratch, route, 'bin/baton'), [], { cwd, env });
    onTestFinished(() => terminal.close());
    await terminal.waitFor('Rotate tokens');
    terminal.type('q');
    expect(await terminal.waitForExit()).toMatchObject({ exitCode: 0 });
  });
});
