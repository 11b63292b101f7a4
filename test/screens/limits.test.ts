import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startTask } from '../../src/core/tasks/start.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { fromNow } from '../support/conversation.ts';
import { createLog, type LogProvider } from '../support/logs/index.ts';
import { createFolder } from '../support/repo.ts';
import { setUp } from '../tui/harness.tsx';

async function withTask(providers = ['claude', 'codex']) {
  const world = setUp({ providers });
  await startTask(world.project, { title: 'Rotate' });
  const log = (provider: LogProvider, cwd = createFolder()) =>
    createLog(provider, { home: world.sandbox.home, cwd, startedAt: fromNow(-120) }).user('Rotate the tokens');
  return { ...world, log };
}

/** Moves the clock, and leaves the timers real. */
function skip(seconds: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: fromNow(seconds), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

test('all seven fit the Overview, with a countdown, a meter, or "unknown"', async () => {
  const { log, open } = await withTask(PROVIDERS.map(({ command }) => command));
  log('claude').limit(fromNow(6750)).save();
  const primary = { used_percent: 31, window_minutes: 300, resets_at: Math.floor(Date.now() / 1000) + 9000 };
  const payload = { type: 'token_count', info: null, rate_limits: { limit_id: 'codex', primary } };
  log('codex')
    .agent('Done')
    .raw(`${JSON.stringify({ timestamp: new Date(), type: 'event_msg', payload })}\n`)
    .save();
  const ui = await open([80, 24]);
  await ui.sees(/× Claude Code +━+ 1h 52m.*\n.*✓ Codex +━+─+ 31% 2h/);
  expect(ui.screen().match(/✓ [\w ]+unknown/g)).toHaveLength(5);
  expect(ui.screen()).toMatch(/Checks[\s\S]*Uncommitted/);
  ui.type('7j');
  await ui.sees(/Quota +━+─+ 31% of 5h.*\n.*resets .*\(in 2h 29m\)/);
});

test('a limit in another project shows with the next minute, and clears at its reset', async () => {
  const { log, open } = await withTask();
  const ui = await open();
  await ui.sees(/✓ Claude Code +unknown/);
  log('claude').limit(fromNow(600)).save();
  skip(60);
  await ui.sees(/× Claude Code +━+ +8m/);
  vi.setSystemTime(fromNow(541));
  await ui.sees(/✓ Claude Code +unknown/);
});

test('x passes over a limited provider and warns about it, in the smallest window', async () => {
  const { log, open } = await withTask();
  log('claude').limit(fromNow(1830)).save();
  const ui = await open([60, 16]);
  ui.type('x');
  await ui.sees(/Claude Code +! limited, back in 30m.*\n.*▸ Codex[\s\S]*5 more +not installed/);
  ui.type('k');
  await ui.sees(/▸ Claude Code[\s\S]*It hit its limit 2m ago/);
});

test('screen 7 charts usage, without a cost that nobody reported', async () => {
  const { log, open, repo, sandbox } = await withTask();
  log('codex', repo.root).agent('Done').save();
  sandbox.json('session', 'adopt', '--attach');
  const ui = await open();
  ui.type('7');
  await ui.sees('530 tokens');
  ui.type('u');
  await ui.sees(/By task.*\n.*#1 Rotate +■+ 530[\s\S]*By provider.*\n.*Codex +■+ 530[\s\S]*By day.*\n.*■+ 530/);
  expect(ui.screen()).not.toContain('$');
});

test("a provider that hangs keeps no other's answer back", async () => {
  const { open, sandbox } = await withTask();
  writeFileSync(join(sandbox.bin, 'claude'), '#!/bin/sh\nexec /bin/sleep 20\n');
  const ui = await open();
  ui.type('7');
  await ui.sees('… asking');
  ui.type('j');
  await ui.sees(/Version +0\.0\.1/);
  ui.type('k');
  await ui.sees(/Version +… asking/);
});

test('a countdown takes the key that cancels it, but no report of focus, and ends when baton does', async () => {
  const ui = await (await withTask()).open();
  const { countdown, terminal } = ui.dashboard;
  const cancelled = countdown.run('Codex takes over', fromNow(1830).getTime());
  ui.type('\x1b[I');
  await ui.sees(/Codex takes over in 30m[\s\S]*Any key cancels/);
  ui.type('q');
  expect(await cancelled).toBe(false);
  expect(terminal.quitting).toBe(false);

  countdown.arm();
  const ended = countdown.run('Codex takes over', fromNow(1830).getTime());
  terminal.quit();
  expect(await ended).toBe(false);
});

test('M shows the rest of a long message', async () => {
  const ui = await (await withTask()).open([60, 16]);
  ui.dashboard.notice.say('warning', `${'word '.repeat(60)}END`);
  await ui.sees('M read the rest');
  ui.type('M');
  await ui.sees('END');
});
