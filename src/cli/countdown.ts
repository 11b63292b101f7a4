import { oneLine } from '../domain/text.ts';
import { duration } from '../domain/time.ts';

const TICK_MS = 200;
/** A terminal's late answers to the provider, and its reports of focus and mouse, are no key. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they begin with one
const NOT_A_KEY = /\x1b\[(?:[IO]|[<?>][\d;$]*[a-zA-Z]|[\d;]+R|[\d;:]+:3u)|\x1b[\]P].*?(?:\x07|\x1b\\)/g;

/** Shows the time left on one line. Resolves to true at `until`, and to false at any key. */
export function countDown(what: string, until: number): Promise<boolean> {
  const { stdin, stderr } = process;
  return new Promise((resolve) => {
    let shown = '';
    const finish = (reached: boolean): void => {
      clearInterval(timer);
      stdin.off('data', onData).off('end', cancel).setRawMode(false).pause();
      process.off('SIGTERM', cancel).off('SIGHUP', cancel);
      stderr.write('\r\x1b[K');
      resolve(reached);
    };
    const cancel = (): void => finish(false);
    const onData = (data: Buffer): void => void (String(data).replace(NOT_A_KEY, '') && cancel());
    // By the clock, so that time asleep counts.
    const tick = (): void => {
      const left = until - Date.now();
      const line = oneLine(`${what} in ${duration(left + 999)}. Any key cancels.`).slice(0, (stderr.columns || 80) - 1);
      if (line !== shown) stderr.write(`\r\x1b[K${line}`);
      shown = line;
      if (left <= 0) finish(true);
    };
    const timer = setInterval(tick, TICK_MS);
    stdin.setRawMode(true).on('data', onData).on('end', cancel).resume();
    process.on('SIGTERM', cancel).on('SIGHUP', cancel);
    tick();
  });
}
