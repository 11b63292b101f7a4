import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { shellLine } from '../../src/domain/text.ts';
import { createRepo } from '../support/repo.ts';
import { BATON, createSandbox } from '../support/sandbox.ts';
import { KEYS, Terminal } from '../support/terminal.ts';

const PROVIDER = join(import.meta.dirname, '../tui/full-screen-provider.cjs');
const READY = /provider (\d+) over \d+ is ready/;
const BACK = /Claude Code (exited|was ended) .*after/;

function setUp() {
  const { root } = createRepo({ 'README.md': 'hello\n' });
  const sandbox = createSandbox(root, { providers: [] });
  const program = (name: string, script: string) =>
    writeFileSync(join(sandbox.bin, name), `#!/bin/sh\nexec ${shellLine([process.execPath, script])} "$@"\n`, {
      mode: 0o755,
    });
  program('claude', PROVIDER);
  program('baton', BATON);
  sandbox.run('task', 'start', 'Round trips');
  return { root, sandbox };
}

/** An interactive shell with job control, which has printed the terminal's settings. */
async function openShell({ root, sandbox }: ReturnType<typeof setUp>) {
  const env = { ...sandbox.env, PS1: 'shell$ ' };
  const terminal = new Terminal(which.sync('bash'), ['--norc', '--noprofile', '--noediting', '-i'], { cwd: root, env });
  onTestFinished(() => terminal.close());
  const readSettings = async (name: string) => {
    terminal.type(`echo "${name}=$(stty -g)."\r`);
    const pattern = new RegExp(`${name}=([\\w:=\\n]+)\\.`);
    return pattern.exec(await terminal.waitFor(pattern))?.[1]?.replaceAll('\n', '');
  };
  return { terminal, readSettings };
}

test('twenty launches and returns lose no key and leave the terminal as it was', { timeout: 240_000 }, async () => {
  const context = setUp();
  const { sandbox } = context;
  const { terminal, readSettings } = await openShell(context);
  const before = { settings: await readSettings('before'), modes: terminal.modes() };
  terminal.type('baton\r');
  await terminal.waitFor('clean');
  const dashboardModes = { ...before.modes, alternateScreen: true, bracketedPasteMode: true, cursorVisible: false };

  const quit = () => terminal.type('quit\r');
  const cook = async () => {
    terminal.type('cook\r');
    await terminal.waitFor('cooked');
  };
  const bringBack = async () => {
    await terminal.waitFor(/Stopped[\s\S]*shell\$$/);
    terminal.type('fg\r');
    await terminal.waitFor('continued');
    quit();
  };
  const endings: ((launcher: number, round: number) => unknown)[] = [
    quit,
    async () => {
      await cook();
      terminal.type(KEYS.ctrlC);
    },
    async () => {
      await cook();
      terminal.type(KEYS.ctrlZ);
      await bringBack();
    },
    async () => {
      terminal.type('stop\r');
      await bringBack();
    },
    async (_, round) => {
      terminal.resize(100 + round, 24 + round);
      await terminal.waitFor(`resized to ${100 + round}`);
      quit();
    },
    (launcher) => process.kill(launcher, 'SIGKILL'),
  ];

  const rounds = Array.from({ length: 20 }, (_, round) => round);
  const typed = () => readFileSync(join(sandbox.home, 'typed'), 'utf8');
  for (const round of rounds) {
    terminal.type('x\r');
    const launcher = Number(READY.exec(await terminal.waitFor(READY))?.[1]);
    terminal.type(`for the provider ${round}\r`);
    await expect.poll(typed).toContain(`for the provider ${round}\n`);
    await endings[round % endings.length]?.(launcher, round);
    await terminal.waitFor(BACK);
    await expect.poll(() => terminal.modes(), { message: `round ${round}` }).toEqual(dashboardModes);
    terminal.type(`nfor baton ${round}\r`);
    await terminal.waitFor(/Saved in the journal[\s\S]*q quit$/);
  }

  // The last resize was in round 16, while the provider had the terminal.
  expect(terminal.screen().split('\n')).toHaveLength(24 + 16);
  terminal.type('q');
  await terminal.waitFor(/shell\$$/);
  expect({ settings: await readSettings('after'), modes: terminal.modes() }).toEqual(before);
  expect(terminal.scrollback()).toContain('before=');
  expect(typed()).toBe(rounds.map((round) => `for the provider ${round}\n`).join(''));
  const { journal } = sandbox.json('task', 'show');
  expect(journal.map(({ text }) => text)).toEqual(rounds.map((round) => `for baton ${round}`));
  expect(sandbox.json('checkpoint', 'list', '--all').filter(({ kind }) => kind === 'exit')).toHaveLength(20);
});

test('what is typed while the provider starts goes to the provider', async () => {
  const { sandbox } = setUp();
  const terminal = sandbox.open([]);
  await terminal.waitFor('Round trips');
  terminal.type('x\r');
  await expect.poll(() => terminal.output, { interval: 1 }).toContain('Starting Claude Code');
  terminal.type('no shortcuts\rquit\r');
  await terminal.waitFor(BACK);
  expect(readFileSync(join(sandbox.home, 'typed'), 'utf8')).toBe('no shortcuts\n');
});

test('Ctrl-Z in the dashboard gives the shell its terminal, and fg brings the dashboard back', async () => {
  const { terminal, readSettings } = await openShell(setUp());
  const before = { settings: await readSettings('before'), modes: terminal.modes() };
  terminal.type('baton\r');
  await terminal.waitFor('Round trips');
  terminal.type(KEYS.ctrlZ);
  await terminal.waitFor('Stopped');
  expect({ settings: await readSettings('stopped'), modes: terminal.modes() }).toEqual(before);
  terminal.resize(90, 20);
  terminal.type('fg\r');
  await terminal.waitFor((screen) => screen.endsWith('q quit') && screen.split('\n')[3]?.length === 90);
  terminal.type('6');
  await terminal.waitFor('No jobs');
});

test('SIGTERM is passed on to the provider, and baton ends after the exit checkpoint', async () => {
  const { sandbox } = setUp();
  const terminal = sandbox.open([]);
  const before = terminal.modes();
  await terminal.waitFor('Round trips');
  terminal.type('x\r');
  await terminal.waitFor(READY);
  process.kill(terminal.pid, 'SIGTERM');
  expect((await terminal.waitForExit()).exitCode).toBe(143);
  expect(terminal.modes()).toEqual(before);
  expect(sandbox.json('checkpoint', 'latest').kind).toBe('exit');
});

test('a terminal that is closed under a provider still gets its exit checkpoint', async () => {
  const context = setUp();
  const { terminal } = await openShell(context);
  terminal.type('baton\r');
  await terminal.waitFor('Round trips');
  terminal.type('x\r');
  await terminal.waitFor(READY);
  await terminal.close();
  await expect.poll(() => context.sandbox.json('checkpoint', 'latest').kind).toBe('exit');
  expect(context.sandbox.json('session', 'list').map(({ status }) => status)).toEqual(['ended']);
});
