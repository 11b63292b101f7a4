import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { Terminal } from './support/terminal.ts';

const ROOT = join(import.meta.dirname, '..');

const cliSaying = (word: string) => `export async function runCli(args) { console.log('${word}', ...args); }`;

/** The real launcher and bundler around front ends that only say who they are. */
function smallPackage() {
  const home = mkdtempSync(join(tmpdir(), "baton's 起動-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const root = join(home, 'package');
  for (const path of [
    'bin',
    'scripts',
    'package.json',
    'src/main.ts',
    'src/system/self.ts',
    'src/system/front-ends.ts',
  ]) {
    cpSync(join(ROOT, path), join(root, path), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'));
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  write('src/cli/main.ts', cliSaying('cli'));
  write('src/hooks/main.ts', "export async function runHook(args) { console.log('hooks', ...args); }");
  write('src/mcp/main.ts', "export async function runMcp(dir) { console.log('server', dir); }");
  write('src/tui/main.tsx', "export async function runDashboard() { console.log('dashboard'); }");
  const env = { HOME: home };
  const launcher = join(root, 'bin/baton.cjs');
  const node = (...args: string[]) => execa(process.execPath, args, { env, extendEnv: false, reject: false });
  return {
    home,
    root,
    launcher,
    write,
    node,
    baton: async (...args: string[]) => (await node(launcher, ...args)).stdout,
    bundle: () => node(join(root, 'scripts/bundle.js')),
    async inTerminal(...args: string[]) {
      const terminal = new Terminal(process.execPath, [launcher, ...args], { env });
      await terminal.waitForExit();
      return terminal.screen();
    },
  };
}

test('the arguments and the terminal pick the front end', async () => {
  const { baton, inTerminal } = smallPackage();
  expect(await baton('hook', 'a', 'b')).toBe('hooks a b');
  expect(await baton('mcp', 'serve')).toBe('server undefined');
  expect(await baton('mcp', 'serve', '--help')).toBe('cli mcp serve --help');
  expect(await baton()).toBe('cli');
  expect(await baton('tui')).toBe('cli tui');
  expect(await inTerminal()).toBe('dashboard');
  expect(await inTerminal('tui')).toBe('dashboard');
  expect(await inTerminal('tui', '--help')).toBe('cli tui --help');
});

test('the CLI starts another front end without holding its code', async () => {
  const { baton, root, write } = smallPackage();
  write(
    'src/cli/main.ts',
    `import { loadFrontEnd } from '../system/front-ends.ts';
     export async function runCli() { await (await loadFrontEnd('mcp')).runMcp('there'); }`,
  );
  expect(await baton('go')).toBe('server there');
  expect(readFileSync(join(root, 'dist/cli.cjs'), 'utf8')).not.toContain('"server"');
});

test('several first runs at once all work, and leave no drafts', async () => {
  const { baton, root } = smallPackage();
  const words = ['a', 'b', 'c', 'd', 'e', 'f'];
  expect(await Promise.all(words.map((word) => baton(word)))).toEqual(words.map((word) => `cli ${word}`));
  expect(readdirSync(join(root, 'dist')).filter((name) => !/\.(cjs|cache)$/.test(name))).toEqual([]);
});

test('a code cache is reused, but not for new source of the same length', async () => {
  const { baton, bundle, root, write } = smallPackage();
  const cacheInode = () => statSync(join(root, `dist/cli.${process.version}-${process.arch}.cache`)).ino;
  await baton();
  const first = cacheInode();
  await baton();
  expect(cacheInode()).toBe(first);
  write('src/cli/main.ts', cliSaying('new'));
  await bundle();
  expect(await baton()).toBe('new');
});

test('an install over an old one does not run the old bundles', async () => {
  const { baton, root, write } = smallPackage();
  await baton();
  write('src/cli/main.ts', cliSaying('upgraded'));
  cpSync(join(ROOT, 'package.json'), join(root, 'package.json'));
  expect(await baton()).toBe('upgraded');
});

test("where dist cannot be made, bundles go to the user's cache and still find the package", async () => {
  const { baton, home, launcher, root, write } = smallPackage();
  write('dist', 'a file in the way');
  write(
    'src/cli/main.ts',
    `import { selfCommand } from '../system/self.ts';
     export async function runCli() { console.log(JSON.stringify(selfCommand())); }`,
  );
  expect(JSON.parse(await baton())).toEqual([process.execPath, launcher]);
  expect(readdirSync(join(home, '.cache/baton', root))).toContain('cli.cjs');
});

test('with nowhere to write, it says what to set', async () => {
  const { launcher, node, write } = smallPackage();
  write('dist', '');
  write('../.cache', '');
  expect(await node(launcher)).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/^.*XDG_CACHE_HOME.*$/) });
});

test('a broken front end is reported, stops working, and spares the others', async () => {
  const { baton, bundle, launcher, node, write } = smallPackage();
  await bundle();
  write('src/mcp/main.ts', 'export function (');
  write('src/cli/main.ts', cliSaying('newer'));
  const failure = { exitCode: 1, stderr: expect.stringContaining('Could not bundle ./src/mcp/main.ts') };
  expect(await bundle()).toMatchObject(failure);
  expect(await node(launcher, 'mcp', 'serve')).toMatchObject(failure);
  expect(await baton()).toBe('newer');
});

test('a patch that no longer fits fails the bundle', async () => {
  const { bundle, write } = smallPackage();
  write('src/tui/main.tsx', "export { default } from './string-width/index.js';");
  write('src/tui/string-width/index.js', 'export default (text) => text.length;');
  expect(await bundle()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('A patch expects') });
});

test('the patched libraries lay out text as the published ones do', async () => {
  const { baton, write } = smallPackage();
  const samples = [
    '✓ ▸ ━ ╭─╮',
    '👍🏽',
    '☝🏽',
    '❤️ ❤',
    '🇸🇪',
    '1️⃣',
    '👨‍👩‍👧',
    '🏳️‍🌈',
    '⌚',
    '日本語',
    'é',
    '█░ ┃',
    '\x1b[31mred \x1b[1m語\x1b[22m on\x1b[39m off',
  ];
  write(
    'src/cli/main.ts',
    `import { Box, renderToString, Text } from 'ink';
     import { createElement as h } from 'react';
     const boxes = ${JSON.stringify(samples)}.map((key) => h(Box, { key, borderStyle: 'round' }, h(Text, null, key)));
     export async function runCli() { console.log(renderToString(h(Box, null, boxes), { columns: 200 })); }`,
  );
  const { Box, renderToString, Text } = await import('ink');
  const { createElement: h } = await import('react');
  const boxes = samples.map((key) => h(Box, { key, borderStyle: 'round' }, h(Text, null, key)));
  expect(await baton()).toBe(renderToString(h(Box, null, boxes), { columns: 200 }));
});

test('bundled SQLite finds its native addon', async () => {
  const { baton, write } = smallPackage();
  write(
    'src/cli/main.ts',
    `import Database from 'better-sqlite3';
     export async function runCli() { console.log(new Database(':memory:').prepare('SELECT 6 * 7').pluck().get()); }`,
  );
  expect(await baton()).toBe('42');
});

test('an old Node gets one line', async () => {
  const { launcher, node, root, write } = smallPackage();
  write('old.cjs', "Object.defineProperty(process.versions, 'node', { value: '18.20.4' });");
  expect(await node('--require', join(root, 'old.cjs'), launcher)).toMatchObject({
    exitCode: 1,
    stderr: 'baton needs Node 20.19 or later, and this is Node 18.20.4.',
  });
});
