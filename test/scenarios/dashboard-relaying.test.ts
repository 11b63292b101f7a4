import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromNow, GOAL, unwatchedRepo } from '../support/conversation.ts';
import { createLog, type LogProvider } from '../support/logs/index.ts';
import { createFolder, writeFiles } from '../support/repo.ts';
import type { Step } from '../support/sandbox.ts';

/** Claude Code is launched from the dashboard, and each of `limited` hits a limit and stays open. */
async function launched(settings: string, ...limited: LogProvider[]) {
  const { repo, baton } = unwatchedRepo();
  baton.json('task', 'start', GOAL);
  writeFiles(baton.home, { '.config/baton/config.yml': `provider: claude\n${settings}` });
  const steps = limited.flatMap((only): Step[] => {
    const log = createLog(only, { home: createFolder(), cwd: repo.root, startedAt: fromNow(60) });
    const { path } = log.user('Tokens live fifteen minutes.').limit(fromNow(3600)).save();
    return [
      { only, log: readFileSync(path, 'utf8') },
      { only, wait: true },
    ];
  });
  const terminal = baton.open([], steps, { columns: 200 });
  await terminal.waitFor('start Claude Code');
  terminal.type('x\r');
  return { baton, terminal };
}

test('a relay passes the task on with no key pressed, and reports both sessions', async () => {
  const { baton, terminal } = await launched('relay: [codex]', 'claude');
  await terminal.waitFor(/Codex takes over in \ds/);
  await terminal.waitFor(/Claude Code hit its limit .*Codex exited normally/);
  expect(baton.launches()[1].contexts[0]).toContain('fifteen minutes');
});

test('a key cancels it, and a launch of the limited provider is warned about', async () => {
  const { baton, terminal } = await launched('relay: [codex]', 'claude');
  await terminal.waitFor('Any key cancels');
  terminal.type('z');
  await terminal.waitFor('The relay was cancelled.');
  expect(baton.launches()).toHaveLength(1);
  terminal.type('xk\r');
  await terminal.waitFor('! Claude Code hit its usage limit');
});

test('a signal ends the wait for a reset, and nothing is launched', async () => {
  const { baton, terminal } = await launched('relay: {providers: [codex], wait: true}', 'claude', 'codex');
  await terminal.waitFor(/All are limited. Claude Code takes over in 59m/, 30_000);
  process.kill(terminal.pid, 'SIGTERM');
  expect((await terminal.waitForExit()).exitCode).toBe(143);
  expect(baton.launches()).toHaveLength(2);
});

test('without relay, one key continues in another provider', async () => {
  const { terminal } = await launched('', 'claude');
  await terminal.waitFor('is waiting');
  terminal.type('\r');
  await terminal.waitFor(/Claude Code hit its limit[\s\S]*▸ Continue in Codex/);
  terminal.type('x');
  await terminal.waitFor('Codex exited normally');
});
