import { createStore, type StoreApi } from 'zustand/vanilla';
import type { CheckOptions } from '../src/core/checks/run.ts';
import type { CheckCommand, JudgedCheck } from '../src/domain/check.ts';

/** Output is drawn this often at most, however fast it comes. */
const DRAW_MS = 100;
const KEPT_LINES = 10_000;

/** A line of output, or the start of a check. */
export type OutputRow = string | CheckCommand;

/** The latest press of `t`. */
export interface CheckRun {
  status: 'running' | 'cancelling' | 'cancelled' | 'ended';
  commands: readonly CheckCommand[];
  /** One for each command that has ended. */
  checks: readonly JudgedCheck[];
  /** Since the current command began. */
  seconds: number;
  /** It grows in place, between drawings. */
  rows: readonly OutputRow[];
  /** How many rows there have been, including those no longer kept. */
  total: number;
}

export interface CheckRunSlice extends StoreApi<CheckRun | null> {
  isRunning(): boolean;
  run(commands: readonly CheckCommand[], work: (options: CheckOptions) => Promise<JudgedCheck[]>): Promise<CheckRun>;
  /** Resolves once the command, and all that it started, has ended. */
  cancel(): Promise<void>;
}

export function createCheckRun(): CheckRunSlice {
  const store = createStore<CheckRun | null>(() => null);
  let underWay: { controller: AbortController; ended: Promise<unknown> } | undefined;

  const run: CheckRunSlice['run'] = async (commands, work) => {
    const controller = new AbortController();
    const { signal } = controller;
    const rows: OutputRow[] = [];
    let shown: CheckRun = { status: 'running', commands, checks: [], seconds: 0, rows, total: 0 };
    let total = 0;
    let startedAt = Date.now();
    const draw = (change: Partial<CheckRun>): void => {
      shown = { ...shown, ...change };
      store.setState(shown, true);
    };
    const add = (added: readonly OutputRow[]): void => {
      total += added.length;
      rows.push(...added.slice(-KEPT_LINES));
      if (rows.length > 2 * KEPT_LINES) rows.splice(0, rows.length - KEPT_LINES);
    };
    const timer = setInterval(() => {
      const seconds = Math.floor((Date.now() - startedAt) / 1000);
      if (seconds !== shown.seconds || total !== shown.total) draw({ seconds, total });
    }, DRAW_MS);
    signal.addEventListener('abort', () => draw({ status: 'cancelling' }));
    const ended = work({
      signal,
      onStart: (command) => {
        startedAt = Date.now();
        add([command]);
      },
      onLines: add,
      onEnd: (check) => draw({ checks: [...shown.checks, check] }),
    });
    underWay = { controller, ended };
    draw({});
    try {
      draw({ checks: await ended });
    } finally {
      clearInterval(timer);
      underWay = undefined;
      draw({ status: signal.aborted && shown.checks.length < commands.length ? 'cancelled' : 'ended', total });
    }
    return shown;
  };

  return {
    ...store,
    isRunning: () => underWay !== undefined,
    run,
    cancel: async () => {
      underWay?.controller.abort();
      // Whoever started the run reports its failure.
      await underWay?.ended.catch(() => {});
    },
  };
}
