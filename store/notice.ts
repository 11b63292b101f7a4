import { createStore, type StoreApi } from 'zustand/vanilla';
import { asBatonError } from '../src/domain/errors.ts';

export type NoticeKind = 'done' | 'busy' | 'warning' | 'error';

/** What just happened. It stays until the next key. */
export interface Notice {
  kind: NoticeKind;
  text: string;
}

export interface NoticeSlice extends StoreApi<Notice | null> {
  say(kind: NoticeKind, text: string): void;
  fail(error: unknown): void;
  clear(): void;
  /** The last one, also once a key has cleared it. */
  last(): Notice | null;
}

export function describeError(error: unknown): string {
  const { message, hint } = asBatonError(error);
  return `${message} ${hint}`;
}

export function createNotice(): NoticeSlice {
  const store = createStore<Notice | null>(() => null);
  let last: Notice | null = null;
  const say: NoticeSlice['say'] = (kind, text) => {
    last = { kind, text };
    // A refresh that keeps failing must not keep drawing.
    if (store.getState()?.text !== text) store.setState({ kind, text }, true);
  };
  return {
    ...store,
    say,
    last: () => last,
    fail: (error) => say('error', describeError(error)),
    clear: () => store.setState(null, true),
  };
}
