import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import which from 'which';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { readProcess } from '../../src/system/processes.ts';
import { writeFile } from '../providers/request.ts';
import { createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';

/** Hangs, with a child that has lost its parent and ignores polite signals. */
const HANG = `(trap '' TERM HUP; ${which.sync('sleep')} 600 & echo $! >> "$HOME/pids"); exec ${which.sync('sleep')} 600`;

function createUser() {
  const baton = createSandbox(createRepo({ 'a.ts': 'a\n' }).root, { providers: [] });
  baton.json('task', 'start', 'Retry uploads');
  const install = (command, script) => writeFile(join(baton.bin, command), `#!/bin/sh\n${script}\n`);
  const record = join(baton.home, 'pids');
  const started = () => (existsSync(record) ? readFileSync(record, 'utf8').trim().split('\n').map(Number) : []);
  const survivors = async () => (await Promise.all(started().map(readProcess))).filter(Boolean);
  return { baton, install, started, survivors };
}

const claude = ({ version = 'echo 0.0.1', launch = 'true' }) => `case "$1" in
  --version) ${version};;
  auth) if [ -e "$HOME/logged-in" ]; then echo '{"loggedIn":true}'; else echo '{"loggedIn":false}'; : > "$HOME/asked"; fi;;
  *) ${launch};;
esac`;

it('doctor and the launch say that a provider is logged out and newer than the tested one, the latter once a build', async () => {
  const { baton, install } = createUser();
  install('claude', claude({ version: 'echo "Claude 10.0.0."' }));
  expect(baton.run('doctor').stdout).toMatch(
    /! claude +10\.0\.0 \(newer than the tested [\d.]+\), not logged in: claude auth login/,
  );
  const launch = async () => (await baton.launch(['run', 'claude'])).screen;
  expect(await launch()).toMatch(/not logged in\. Run `claude auth login`[\s\S]*10\.0\.0 is newer than/);
  expect(await launch()).not.toContain('newer');
  // The user logs in only once baton has heard that they are not.
  const logIn = `until [ -e "$HOME/asked" ]; do ${which.sync('sleep')} 0.1; done; : > "$HOME/logged-in"`;
  rmSync(join(baton.home, 'asked'));
  install('claude', claude({ version: 'echo 10.1.0', launch: logIn }));
  const afterLogin = await launch();
  expect(afterLogin).toContain('10.1.0 is newer');
  expect(afterLogin).not.toContain('not logged in');
});

it('a launch goes ahead while `--version` hangs, and says so afterwards', async () => {
  const { baton, install, started, survivors } = createUser();
  install('claude', claude({ version: HANG, launch: 'echo "It is at work"; read -r _' }));
  const terminal = baton.open(['run', 'claude']);
  await terminal.waitFor('It is at work');
  await expect.poll(survivors).toHaveLength(1);
  terminal.type('\r');
  await terminal.waitFor('Claude Code did not answer `--version`');
  expect(started()).toHaveLength(1);
  await expect.poll(survivors).toEqual([]);
});

it('doctor reports every provider that hangs, and leaves nothing of them running', async () => {
  const { baton, install, started, survivors } = createUser();
  for (const { command } of PROVIDERS) install(command, HANG);
  const { code, stdout } = await baton.runAsync('doctor');
  expect(code).toBe(0);
  expect(stdout.match(/did not answer `--version`/g)).toHaveLength(PROVIDERS.length);
  expect(started().length).toBeGreaterThanOrEqual(PROVIDERS.length);
  await expect.poll(survivors).toEqual([]);
});

it('the dashboard takes keys while all hang, and they end with it even when it is killed', async () => {
  const { baton, install, started, survivors } = createUser();
  for (const { command } of PROVIDERS) install(command, HANG);
  const terminal = baton.open([]);
  await terminal.waitFor('Retry uploads');
  terminal.type('7');
  for (const { label } of PROVIDERS) {
    await terminal.waitFor(new RegExp(`╭─ ${label} [\\s\\S]*… asking`));
    terminal.type('j');
  }
  await expect.poll(() => started().length).toBeGreaterThanOrEqual(PROVIDERS.length);
  process.kill(terminal.pid, 'SIGKILL');
  await expect.poll(survivors).toEqual([]);
});
