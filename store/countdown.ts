import { setTimeout as sleep } from 'node:timers/promises';
import { createStore, type StoreApi } from 'zustand/vanilla';

const SECOND = 1000;
const MINUTE = 60 * SECOND;

export interface Countdown {
  /** What will happen. It goes before "in 3s". */
  what: string;
  /** Rounded up, so that the last second reads "1s". */
  leftMs: number;
}

export interface CountdownSlice extends StoreApi<Countdown | null> {
  /** Forgets the keys so far. Any from now on stops the next countdown, even before it shows. */
  arm(): void;
  interrupt(): void;
  isInterrupted(): boolean;
  /** Resolves to true at `until`, and to false at any key or when baton is to end. */
  run(what: string, until: number): Promise<boolean>;
}

export function createCountdown(quitSignal: AbortSignal): CountdownSlice {
  const store = createStore<Countdown | null>(() => null);
  let keys = new AbortController();
  const interrupt = (): void => {
    keys.abort();
    if (store.getState()) store.setState(null, true);
  };
  quitSignal.addEventListener('abort', interrupt);
  const isInterrupted = (): boolean => keys.signal.aborted || quitSignal.aborted;
  return {
    ...store,
    arm: () => {
      keys = new AbortController();
    },
    interrupt,
    isInterrupted,
    async run(what, until) {
      // By the clock, so that time asleep counts. It wakes only when the text changes.
      while (!isInterrupted() && Date.now() < until) {
        const leftMs = until - Date.now() + SECOND - 1;
        store.setState({ what, leftMs }, true);
        await sleep((leftMs % (leftMs < MINUTE ? SECOND : MINUTE)) + 1, null, { signal: keys.signal }).catch(() => {});
      }
      store.setState(null, true);
      return !isInterrupted();
    },
  };
}
