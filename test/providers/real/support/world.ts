import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { stringify } from 'smol-toml';
import { inject, onTestFinished } from 'vitest';
import { writeFiles } from '../../../support/repo.ts';
import { Terminal } from '../../../support/terminal.ts';
import { MockModel } from './mock-model.ts';

export const BATON = fileURLToPath(new URL('../../../../bin/baton.cjs', import.meta.url));
export const ODD_FOLDER = `Ann's "new" $shop 商店`;
export const OBJECTIVE = 'Uploads survive a dropped connection';
export const CONSTRAINT = 'Never send a chunk twice';
const DUMMY_KEY = 'dummy-key-for-the-mock-model';

export interface WorldOptions {
  /** The name of the project's folder. */
  folder?: string;
  /** Logs Claude in as a subscriber, whose quota can run out, in place of an API key. */
  subscription?: boolean;
  /** Added to the user's own `settings.json`, `.claude.json` and `config.toml`. */
  claudeSettings?: object;
  claudeState?: object;
  codexConfig?: object;
}

export type World = Awaited<ReturnType<typeof createWorld>>;

/** A user's machine in a temporary folder: a home with both CLIs set up for the mock model, and a Git repository. */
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

  const env: Record<string, string> = {
    HOME: home,
    TMPDIR: temp,
    PATH: inject('toolsDir'),
    SHELL: join(inject('toolsDir'), 'bash'),
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    ANTHROPIC_BASE_URL: url,
    [options.subscription ? 'CLAUDE_CODE_OAUTH_TOKEN' : 'ANTHROPIC_API_KEY']: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_AUTOUPDATER: '1',
    MOCK_KEY: DUMMY_KEY,
    // The mock refuses to be a proxy. Without one, Codex looks up a host at start and waits 5 s for it at exit.
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
  };
  mkdirSync(temp);
  writeFiles(home, homeFiles(root, url, options));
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

function homeFiles(root: string, url: string, options: WorldOptions): Record<string, string> {
  return {
    '.gitconfig': '[user]\nname = Tester\nemail = tester@example.com\n',
    '.claude.json': JSON.stringify({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)] },
      projects: { [root]: { hasTrustDialogAccepted: true } },
      ...options.claudeState,
    }),
    '.claude/settings.json': JSON.stringify({
      // Auto mode would ask the model about each tool call, and offer itself in a dialog.
      permissions: { disableAutoMode: 'disable', allow: ['Bash', 'Edit', 'Write'] },
      ...options.claudeSettings,
    }),
    '.codex/config.toml': stringify({
      model_provider: 'mock',
      model_providers: { mock: { name: 'mock', base_url: `${url}/v1`, env_key: 'MOCK_KEY', wire_api: 'responses' } },
      check_for_update_on_startup: false,
      analytics: { enabled: false },
      feedback: { enabled: false },
      features: { plugins: false },
      projects: { [root]: { trust_level: 'trusted' } },
      ...options.codexConfig,
    }),
  };
}
