const QUIET_MS = 1000;
const TERMINAL_EVERY_MS = 100;
const PIPE_EVERY_MS = 5000;
const CLEAR_LINE = '\r\x1b[K';

export interface Progress {
  /** Cheap to call often. */
  show(describe: () => string): void;
  clear(): void;
}

/** A line on standard error that appears only once the work has taken a while. */
export function startProgress(): Progress {
  const { isTTY } = process.stderr;
  let due = Date.now() + QUIET_MS;
  let shown = false;
  return {
    show(describe) {
      if (Date.now() < due) return;
      due = Date.now() + (isTTY ? TERMINAL_EVERY_MS : PIPE_EVERY_MS);
      shown = true;
      process.stderr.write(isTTY ? CLEAR_LINE + describe() : `${describe()}\n`);
    },
    clear() {
      if (shown && isTTY) process.stderr.write(CLEAR_LINE);
    },
  };
}
