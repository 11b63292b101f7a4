import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { Project } from '../src/core/project/project.ts';
import { asBatonError, type BatonError } from '../src/domain/errors.ts';

/**
 * When a read is made again: on every tick, when the worktree stirs, after a write to baton's state, when a log of the
 * active task grows, when a conversation outside any task does, once a minute and when
 * a limit runs out, or on request.
 */
export type Renewal = 'tick' | 'worktree' | 'write' | 'log' | 'outside' | 'minute' | 'request';

export const ALL_RENEWALS: Renewal[] = ['tick', 'worktree', 'write', 'log', 'outside', 'minute', 'request'];

/** Longer than the gap between two keys, typed or held down. */
const REST_MS = 150;

export interface Read<Args extends unknown[], Value> {
  renewal: Renewal | Renewal[];
  load(project: Project, ...args: Args): Value;
}

/** A costly read, as through whole logs. It waits until its arguments rest, runs alone, and is aborted once nobody wants it. */
export interface Scan<Args extends unknown[], Value> {
  renewal: Renewal | Renewal[];
  restMs?: number;
  scan(project: Project, signal: AbortSignal, ...args: Args): Promise<Value>;
}

type SlowRead<Args extends unknown[], Value> = Read<Args, Promise<Value>> | Scan<Args, Value>;

export interface Answer<Value> {
  /** The last that came. While `current` is false it belongs to earlier arguments. */
  value?: Value;
  error?: BatonError;
  current: boolean;
}

/** Each read holds one answer, so memory stays flat, and has one load under way at most. */
interface Slot {
  args: unknown[];
  answer: Answer<unknown>;
  stale: boolean;
  loading: boolean;
  scanning?: AbortController;
  /** The last frame that asked for it. */
  frame: number;
  reload(): void;
}

/** The state counts changed answers. An answer that is equal to the last one draws nothing. */
export interface Cache extends StoreApi<number> {
  /** For reads that answer at once, from SQLite. */
  now<Args extends unknown[], Value>(read: Read<Args, Value>, ...args: Args): Value;
  /** For reads that wait on another program. They start once the frame is drawn. */
  later<Args extends unknown[], Value>(read: SlowRead<Args, Value>, ...args: Args): Answer<Value>;
  beginFrame(): void;
  /** Reads again what is on screen. The rest is read when it is next asked for. */
  renew(...renewals: Renewal[]): void;
  /** Renews what a write has outdated, if there was one. */
  catchUp(): void;
}

export function createCache(project: Project): Cache {
  const store = createStore<number>(() => 0);
  const slots = new Map<Pick<Read<[], unknown>, 'renewal'>, Slot>();
  let frame = 0;
  let lastScan: Promise<unknown> = Promise.resolve();
  let counter = project.changeCounter();

  function slotOf(read: Pick<Read<[], unknown>, 'renewal'>, args: unknown[], reload: (slot: Slot) => void): Slot {
    const slot: Slot = slots.get(read) ?? {
      args,
      answer: { current: false },
      stale: true,
      loading: false,
      frame,
      reload: () => reload(slot),
    };
    slots.set(read, slot);
    slot.frame = frame;
    if (!isDeepStrictEqual(slot.args, args)) {
      Object.assign(slot, { args, stale: true, answer: { value: slot.answer.value, current: false } });
      slot.scanning?.abort();
    }
    return slot;
  }

  function settle(slot: Slot, answer: Answer<unknown>): boolean {
    const same = isDeepStrictEqual(slot.answer.value, answer.value);
    if (same && slot.answer.current && slot.answer.error?.message === answer.error?.message) return false;
    slot.answer = same ? { ...answer, value: slot.answer.value } : answer;
    return true;
  }

  const redraw = (): void => store.setState((changes) => changes + 1, true);

  function loadNow(slot: Slot, read: Read<unknown[], unknown>): boolean {
    const changed = settle(slot, { value: read.load(project, ...slot.args), current: true });
    slot.stale = false;
    return changed;
  }

  function reloadNow(slot: Slot, read: Read<unknown[], unknown>): void {
    try {
      if (loadNow(slot, read)) redraw();
    } catch (error) {
      // What was pruned leaves its list too, so the next frame does not ask for it.
      if (asBatonError(error).code !== 'not_found') throw error;
    }
  }

  function abortOffScreen(): void {
    for (const slot of slots.values()) if (slot.frame !== frame) slot.scanning?.abort();
  }

  async function scan(slot: Slot, read: Scan<unknown[], unknown>): Promise<unknown> {
    const { args } = slot;
    slot.scanning = new AbortController();
    const { signal } = slot.scanning;
    await sleep(read.restMs ?? REST_MS, undefined, { signal });
    abortOffScreen();
    const result = lastScan.then(() => {
      signal.throwIfAborted();
      return read.scan(project, signal, ...args);
    });
    lastScan = result.catch(() => {});
    return result;
  }

  function loadLater(slot: Slot, read: SlowRead<unknown[], unknown>): void {
    if (slot.loading) return;
    slot.loading = true;
    setImmediate(async () => {
      const { args } = slot;
      slot.stale = false;
      const answer: Answer<unknown> = { current: true };
      try {
        answer.value = await ('scan' in read ? scan(slot, read) : read.load(project, ...args));
      } catch (error) {
        answer.error = asBatonError(error);
      }
      slot.loading = false;
      const aborted = slot.scanning?.signal.aborted;
      slot.scanning = undefined;
      if (aborted) slot.stale = true;
      else if (slot.args === args && settle(slot, answer)) redraw();
      if (slot.stale && slot.frame === frame) loadLater(slot, read);
    });
  }

  function renew(...renewals: Renewal[]): void {
    abortOffScreen();
    // Polling passes over a load that is still under way, so that a slow Git is not run back to back.
    const due = [...slots]
      .filter(([{ renewal }]) => [renewal].flat().some((each) => renewals.includes(each)))
      .filter(([{ renewal }, slot]) => !(renewal === 'worktree' && slot.loading))
      .map(([, slot]) => Object.assign(slot, { stale: true }));
    for (const slot of due) if (slot.frame === frame) slot.reload();
  }

  return {
    ...store,
    now<Args extends unknown[], Value>(read: Read<Args, Value>, ...args: Args): Value {
      const slot = slotOf(read, args, (own) => reloadNow(own, read));
      if (slot.stale) loadNow(slot, read);
      return slot.answer.value as Value;
    },
    later<Args extends unknown[], Value>(read: SlowRead<Args, Value>, ...args: Args): Answer<Value> {
      const slot = slotOf(read, args, (own) => loadLater(own, read));
      if (slot.stale) loadLater(slot, read);
      return slot.answer as Answer<Value>;
    },
    beginFrame() {
      frame++;
    },
    renew,
    catchUp() {
      const before = counter;
      counter = project.changeCounter();
      if (counter !== before) renew('write');
    },
  };
}
