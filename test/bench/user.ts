// The user whose waits are measured: an empty home folder, an installed baton, and providers that do nothing.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { options } from './options.ts';

const ROOT = join(import.meta.dirname, '../..');
const STAND_IN = '#!/bin/sh\necho "provider started in $BATON_SESSION."\nread -r line\n';

export const home = realpathSync(mkdtempSync(join(tmpdir(), 'baton-bench-')));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

const bin = join(home, 'bin');
const env = { HOME: home, PATH: bin, LANG: 'C.UTF-8', TERM: 'xterm-256color' };
export const NODE = options.node;
export const BATON = join(bin, 'baton');

let keptEnv = {};

/** Each project has its own logs, so that one row's do not slow another. */
export const logsHome = (root: string) => `${root}-logs`;

export function envIn(root: string) {
  return { ...keptEnv, ...env, HOME: logsHome(root) };
}

export async function withKeptEnv<Value>(work: () => Value | Promise<Value>) {
  keptEnv = options.keptEnv;
  try {
    return await work();
  } finally {
    keptEnv = {};
  }
}

/** The packed files where npm puts them, borrowing the checkout's dependencies so that SQLite is not compiled again. */
function unpack() {
  const installed = join(home, 'lib/node_modules/baton-tui');
  mkdirSync(installed, { recursive: true });
  const tarball = execFileSync('npm', ['pack', '--silent', '--pack-destination', home], { cwd: ROOT });
  execFileSync('tar', ['-xzf', join(home, String(tarball).trim()), '--strip-components=1', '-C', installed]);
  symlinkSync(join(ROOT, 'node_modules'), join(installed, 'node_modules'));
  return join(installed, 'bin/baton.cjs');
}

export function setUpUser() {
  mkdirSync(bin);
  symlinkSync(options.command ?? unpack(), BATON);
  symlinkSync(NODE, join(bin, 'node'));
  for (const program of ['git', 'ps', 'stty']) symlinkSync(which.sync(program), join(bin, program));
  for (const { command } of PROVIDERS) writeFileSync(join(bin, command), STAND_IN, { mode: 0o755 });
  // Projects are seeded in this process, which must not touch the developer's own state either.
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}
