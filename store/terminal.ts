import { setImmediate as tick } from 'node:timers/promises';
import type { useApp, useStdin } from 'ink';
import { oneLine } from '../src/domain/text.ts';

type Ink = Pick<ReturnType<typeof useApp>, 'suspendTerminal' | 'exit'> & Pick<ReturnType<typeof useStdin>, 'stdin'>;

export type Lend = <Result>(run: () => Promise<Result>) => Promise<Result>;

/** The dashboard's hold on the terminal. */
export class Terminal {
  /** From the key that starts a provider until its exit checkpoint is taken. */
  launching = false;
  /** While another program has the terminal. */
  lent = false;
  readonly #quit = new AbortController();
  readonly quitSignal: AbortSignal = this.#quit.signal;
  #ink: Ink | undefined;

  get quitting(): boolean {
    return this.quitSignal.aborted;
  }

  attach(ink: Ink): void {
    this.#ink = ink;
    if (this.quitting) this.quit();
  }

  /** During a launch it waits: the provider has the screen, and the exit checkpoint is still to be taken. */
  quit(): void {
    this.#quit.abort();
    if (!this.launching) this.#ink?.exit();
  }

  /** Stops reading at once, so that what is typed while a provider starts is left in the terminal for it. */
  async launch<Result>(start: (lend: Lend) => Promise<Result>): Promise<Result> {
    const stdin = this.#ink?.stdin;
    let readers = (stdin?.listeners('readable') ?? []) as (() => void)[];
    this.launching = true;
    try {
      for (const reader of readers) stdin?.off('readable', reader);
      await tick();
      stdin?.pause();
      // Node stops reading a tick later, which must not come after a quick refusal has started it again.
      await tick();
      return await start((run) => {
        // Ink listens again by itself when it gets the terminal back.
        readers = [];
        return this.#lend(run);
      });
    } finally {
      for (const reader of readers) stdin?.on('readable', reader);
      this.launching = false;
      if (this.quitting) this.quit();
    }
  }

  /** While the terminal is lent: lines for the user to read above what the provider prints. */
  warn(warnings: readonly string[]): void {
    for (const warning of warnings) process.stderr.write(`! ${oneLine(warning)}\n`);
  }

  /** Ctrl+Z, which raw mode turns into a key. */
  stop(): Promise<void> {
    return this.#lend(async () => {
      process.kill(0, 'SIGTSTP');
      await tick();
    });
  }

  async #lend<Result>(run: () => Promise<Result>): Promise<Result> {
    if (!this.#ink || this.quitting) throw new Error('baton was asked to end.');
    this.lent = true;
    const suspension = await this.#ink.suspendTerminal();
    try {
      return await run();
    } finally {
      this.lent = false;
      // A resize while baton was stopped reached only the shell.
      process.kill(process.pid, 'SIGWINCH');
      // A terminal that is gone cannot be taken back, and that must not cost the exit checkpoint.
      await suspension.resume().catch(() => this.quit());
    }
  }
}
