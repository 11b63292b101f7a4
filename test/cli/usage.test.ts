import { rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fromNow, GOAL, unwatchedRepo } from '../support/conversation.ts';

const DAY = 24 * 3600;

it('counts tokens by task, provider and day, with cost only where it was reported', () => {
  const { baton, log } = unwatchedRepo();
  const row = (id: string, at: Date, output: number) => {
    const usage = { input_tokens: 100, cache_read_input_tokens: 1000, output_tokens: output };
    const message = { id, role: 'assistant', content: [{ type: 'text', text: 'Yes.' }], usage };
    return `${JSON.stringify({ type: 'assistant', timestamp: at, message })}\n`;
  };
  const claude = log('claude', { startedAt: fromNow(-3 * DAY) }).user(GOAL);
  claude.raw(row('a', fromNow(-2 * DAY), 1) + row('a', fromNow(-2 * DAY), 10) + row('b', new Date(), 20));
  claude.raw('{"type":"cost-state","totalCostUSD":1.5}\n').at(new Date()).save();
  const codex = log('codex').user('Another task').agent('Yes.').save();
  for (const { id } of [claude, codex]) baton.json('session', 'adopt', id, '--new-task');

  const usage = baton.json('usage');
  const ofClaude = { input: 200, cachedInput: 2000, output: 30, total: 2230, cost: expect.closeTo(1.5) };
  expect(usage.tasks.find(({ id }) => id === 1)).toMatchObject(ofClaude);
  expect(usage.providers.find(({ provider }) => provider === 'codex')).toMatchObject({
    cost: null,
    total: usage.total.total - 2230,
  });
  expect(usage.total.total).toBeGreaterThan(2230);
  expect(baton.json('usage', '--task', '1').days.map(({ output }) => output)).toEqual([10, 20]);
  const today = baton.json('usage', '--task', '1', '--days', '1').total;
  expect(today).toMatchObject({ output: 20, cost: expect.closeTo(0.753) });
  expect(baton.run('usage').stdout).toMatch(/█+ +2\.2k +\$1\.50 +claude/);

  claude.raw(row('c', new Date(), 5)).save();
  expect(baton.json('usage', '--task', '1').total.output).toBe(35);
  rmSync(claude.path);
  expect(baton.json('usage', '--task', '1').total.output).toBe(35);
});

it("shows Codex's meters, and unknown where a provider has none", () => {
  const { baton, log } = unwatchedRepo();
  const window = { used_percent: 31, window_minutes: 300, resets_at: Math.floor(fromNow(600).getTime() / 1000) };
  const payload = {
    type: 'token_count',
    info: null,
    rate_limits: { primary: window, secondary: { ...window, resets_at: 1 } },
  };
  log('codex')
    .user(GOAL)
    .agent('Yes.')
    .raw(`${JSON.stringify({ timestamp: new Date(), type: 'event_msg', payload })}\n`)
    .save();
  expect(baton.run('usage').stdout).toMatch(/claude +unknown\n +codex +31% of 5h used \(back in 9m, at \d\d:\d\d\)\n/);
});
