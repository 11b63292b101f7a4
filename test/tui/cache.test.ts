import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createCache } from '../../store/cache.ts';
import { setUp } from './harness.tsx';

/** A read whose loads finish when the test says so. */
function slowRead() {
  const loads: { name: string; finish(value: unknown): void }[] = [];
  const load = (_: unknown, name: string) => new Promise((finish) => loads.push({ name, finish }));
  return { cache: createCache(setUp().project), read: { renewal: 'worktree' as const, load }, loads };
}

test('loads never overlap, and an answer that comes after the cursor has moved is dropped', async () => {
  const { cache, read, loads } = slowRead();
  cache.later(read, 'first');
  await tick();
  cache.renew('worktree');
  cache.later(read, 'second');
  cache.later(read, 'third');
  await tick();
  expect(loads.map(({ name }) => name)).toEqual(['first']);

  loads[0]?.finish('late');
  await expect.poll(() => loads.map(({ name }) => name)).toEqual(['first', 'third']);
  expect(cache.later(read, 'third')).toEqual({ current: false });
  loads[1]?.finish('wanted');
  await expect.poll(() => cache.later(read, 'third')).toEqual({ value: 'wanted', current: true });
});

test('an equal answer draws nothing, and a read that has left the screen is not polled', async () => {
  const { cache, read, loads } = slowRead();
  cache.later(read, 'status');
  for (const round of [0, 1]) {
    await tick();
    loads[round]?.finish({ changes: ['a'] });
    await tick();
    expect(cache.getState()).toBe(1);
    if (round === 1) cache.beginFrame();
    cache.renew('worktree');
  }
  await tick();
  expect(loads).toHaveLength(2);
});

/** A scan that runs until the test finishes it, whether or not it was aborted. */
function slowScan(started: { name: string; signal: AbortSignal; finish(value: unknown): void }[]) {
  const scan = (_: unknown, signal: AbortSignal, name: string) =>
    new Promise((finish) => started.push({ name, signal, finish }));
  return { renewal: 'log' as const, scan };
}

test('scans wait for the cursor to rest, run one at a time, and are aborted when nobody wants them', async () => {
  const cache = createCache(setUp().project);
  const started: Parameters<typeof slowScan>[0] = [];
  const [transcript, search] = [slowScan(started), slowScan(started)];
  const names = () => started.map(({ name }) => name);
  for (const name of ['passed', 'passed too', 'rested']) {
    cache.later(transcript, name);
    await tick();
  }
  await expect.poll(names).toEqual(['rested']);

  cache.beginFrame();
  cache.later(search, 'query');
  await expect.poll(() => started[0]?.signal.aborted).toBe(true);
  expect(names()).toEqual(['rested']);
  started[0]?.finish('unwanted');
  await expect.poll(names).toEqual(['rested', 'query']);
  cache.later(search, 'another query');
  expect(started[1]?.signal.aborted).toBe(true);
  expect(cache.later(transcript, 'rested')).toEqual({ current: false });
});
