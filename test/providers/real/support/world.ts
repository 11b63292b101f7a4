import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { inject, onTestFinished } from 'vitest';
import { writeFiles } from '../../../support/repo.ts';
import { Terminal } from '../../../support/terminal.ts';
import type { WorldOptions } from './cli.ts';
import { CLIS } from './clis.ts';
import { MockModel } from './mock-model.ts';

export const BATON = fileURLToPath(new URL('../../../../bin/baton.cjs', import.meta.url));
export const ODD_FOLDER = `Ann's "new" $shop 商店`;
export const OBJECTIVE = 'Uploads survive a dropped connection';
export const CONSTRAINT = 'Never send a chunk twice';

/** The folder that holds a provider's program. */
export function binDir(provider: string): string {
  return join(inject('toolsDir'), 'clis', provider);
}

export type World = Awaited<ReturnType<typeof createWorld>>;

/** A user's machine in a temporary folder: a home with the CLIs set up for the mock model, and a Git repository. */
export async function createWorld(options: WorldOptions = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'baton-world-')));
  // Codex's sandbox fails when its home lies inside TMPDIR.
  const [home, temp, root] = ['home', 'tmp', options.folder ?? 'shop'].map((name) => join(base, name));
  const model = new MockModel();
  const url = await model.listen();
  onTestFinished(() => {
    model.close();
    rmSync(base, { recursive: true, force: true, maxRetries: 10 });
  });

  const { providers = ['claude', 'codex'] } = options;
  const env: Record<string, string> = {
    HOME: home,
    TMPDIR: temp,
    PATH: [...providers.map(binDir), inject('toolsDir')].join(delimiter),
    SHELL: join(inject('toolsDir'), 'bash'),
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    // The mock refuses to be a proxy. Without one, Codex looks up a host at start and waits 5 s for it at exit.
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
  };
  mkdirSync(temp);
  writeFiles(home, { '.gitconfig': '[user]\nname = Tester\nemail = tester@example.com\n' });
  for (const name of providers) {
    const setUp = CLIS[name].setUp({ url: `${url}/${name}`, home, root, options });
    Object.assign(env, setUp.env);
    writeFiles(home, setUp.homeFiles);
  }
  writeFiles(root, { 'limits.ts': 'export const retries = 1;\n' });

  /** Runs a program to its end, with no terminal. */
  const run = (command: string, ...args: string[]) =>
    execa(command, args, { cwd: root, env, extendEnv: false, stdin: 'ignore', reject: false });
  const succeed = async (command: string, ...args: string[]) => {
    const result = await run(command, ...args);
    if (result.failed) throw result;
    return result.stdout;
  };
  const open = (command: string, ...args: string[]) => {
    const terminal = new Terminal(command, args, { cwd: root, env, columns: 120, rows: 40 });
    onTestFinished(() => terminal.close());
    return terminal;
  };

  await succeed('git', 'init', '--initial-branch=main');
  await succeed('git', 'add', '.');
  await succeed('git', 'commit', '-m', 'Start');
  return {
    home,
    root,
    env,
    model,
    run,
    open,
    baton: (...args: string[]) => succeed('node', BATON, ...args),
    batonJson: async (...args: string[]) => JSON.parse(await succeed('node', BATON, ...args, '--json')),
    openBaton: (...args: string[]) => open('node', BATON, ...args),
  };
}

/** A world whose project has an active task. */
export async function createTaskWorld(options: WorldOptions = {}) {
  const world = await createWorld(options);
  await world.baton('task', 'start', 'Retry uploads', '--objective', OBJECTIVE, '--constraint', CONSTRAINT);
  return world;
}
