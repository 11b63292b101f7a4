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
