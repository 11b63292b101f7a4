// Native logs, made of the evaluation's everyday turns and of source files that the agent reads.
import { rmSync } from 'node:fs';
import { Phrases } from '../eval/filler/phrases.ts';
import { Random } from '../eval/filler/random.ts';
import { Filler } from '../eval/filler/turns.ts';
import { write } from '../eval/stage.ts';
import { createLog, LOG_PROVIDERS, type LogProvider } from '../support/logs/index.ts';
import { logsHome } from './user.ts';

export const MB = 1_000_000;
export const FIRST_REQUEST = 'Make refunds work for orders that were paid with a voucher.';
export const SEARCH = 'refunds paid voucher';
export const LAST_REQUEST = 'Now cover partial refunds as well.';

const TURN_MS = 20_000;
const DAY_MS = 86_400_000;
const SOURCE_LINES = 4000;

export interface LogSize {
  bytes: number;
  /** Tool results fill up what these leave. Without it, the log is all ordinary turns. */
  turns?: number;
}

class Author {
  readonly #random = new Random('bench');
  readonly #phrases = new Phrases('shop', 'en', this.#random);
  readonly #filler = new Filler(this.#phrases, this.#random);
  readonly #source = Array.from({ length: SOURCE_LINES }, () => {
    this.#phrases.nextSubject();
    return this.#phrases.fill('  const {field} = await {fn}({noun2}, "{trait}", {big}); // see {file2}:{line}\n');
  }).join('');

  write(provider: LogProvider, cwd: string, { bytes, turns }: LogSize, startedAt: Date) {
    const log = createLog(provider, { home: logsHome(cwd), cwd, startedAt }).user(FIRST_REQUEST);
    for (let turn = 1; turns ? turn < turns : log.bytes < bytes; turn++) {
      log.at(new Date(startedAt.getTime() + turn * TURN_MS));
      for (const step of this.#filler.turn()) if (step.type !== 'session') write(log, step);
      // Both providers log a result more than once.
      const room = turns ? ((bytes * turn) / (turns - 1) - log.bytes) / 2.2 : 0;
      if (room > 1000) log.read(this.#phrases.fill('{file}'), this.#code(room));
      this.#phrases.written.length = 0;
    }
    return log.user(LAST_REQUEST).save();
  }

  #code(length: number) {
    const start = this.#random.below(this.#source.length);
    return this.#source.repeat(2 + length / this.#source.length).slice(start, start + length);
  }
}

export function writeLog(provider: LogProvider, root: string, size: LogSize) {
  return new Author().write(provider, root, size, new Date(Date.now() - 60 * DAY_MS));
}

/** Four a day, the providers in turn, at 42 MB for every 200. */
export function writeLogs(root: string, count: number) {
  const author = new Author();
  for (let left = count; left > 0; left--) {
    const startedAt = new Date(Date.now() - (left * DAY_MS) / 4);
    author.write(LOG_PROVIDERS[left % LOG_PROVIDERS.length], root, { bytes: 0.21 * MB, turns: 10 }, startedAt);
  }
}

export function removeLogs(root: string) {
  rmSync(logsHome(root), { recursive: true, force: true });
}
