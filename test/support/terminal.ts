import { type IPty, spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';

export const KEYS = {
  enter: '\r',
  tab: '\t',
  escape: '\x1b',
  backspace: '\x7f',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  pageUp: '\x1b[5~',
  pageDown: '\x1b[6~',
  ctrlC: '\x03',
  ctrlD: '\x04',
  ctrlP: '\x10',
  ctrlU: '\x15',
  ctrlZ: '\x1a',
} as const;

export interface TerminalOptions {
  /** The whole environment: nothing is inherited, and only TERM is added. */
  env: Record<string, string | undefined>;
  cwd?: string;
  columns?: number;
  rows?: number;
}

export interface TerminalExit {
  exitCode: number;
  /** The signal's number, or 0. */
  signal: number;
}

export type Expected = string | RegExp | ((screen: string) => unknown);

const PATIENCE_MS = 20_000;
const POLL_MS = 10;

/** A program in a pseudo-terminal, seen through an emulator as its user would see it. */
export class Terminal {
  /** Settles once the program has ended and its last output is on the screen. */
  readonly exited: Promise<TerminalExit>;
  /** Every byte written so far, for the rare test about escape codes themselves. */
  output = '';
  private exit: TerminalExit | undefined;
  private cursorVisible = true;
  private readonly pty: IPty;
  private readonly emulator: xterm.Terminal;

  constructor(command: string, args: string[], { env, cwd, columns = 100, rows = 30 }: TerminalOptions) {
    const size = { cols: columns, rows };
    const defined = Object.entries({ TERM: 'xterm-256color', ...env }).filter(([, value]) => value !== undefined);
    this.emulator = new xterm.Terminal({ ...size, scrollback: 10_000, allowProposedApi: true });
    this.pty = spawn(command, args, { ...size, cwd, env: Object.fromEntries(defined) });
    this.pty.onData((data) => {
      this.output += data;
      this.emulator.write(data);
    });
    // Programs ask where the cursor is and wait for the answer.
    this.emulator.onData((answer) => this.type(answer));
    for (const final of ['h', 'l']) {
      this.emulator.parser.registerCsiHandler({ prefix: '?', final }, (modes) => {
        if (modes.includes(25)) this.cursorVisible = final === 'h';
        return false;
      });
    }
    this.exited = new Promise((resolve) => {
      this.pty.onExit(({ exitCode, signal = 0 }) => {
        this.emulator.write('', () => {
          this.exit = { exitCode, signal };
          resolve(this.exit);
        });
      });
    });
  }

  get pid(): number {
    return this.pty.pid;
  }

  type(keys: string): void {
    if (!this.exit) this.pty.write(keys);
  }

  paste(text: string): void {
    this.type(`\x1b[200~${text}\x1b[201~`);
  }

  resize(columns: number, rows: number): void {
    this.emulator.resize(columns, rows);
    this.pty.resize(columns, rows);
  }

  /** The rows in view. */
  screen(): string {
    const buffer = this.emulator.buffer.active;
    return readRows(buffer, buffer.baseY);
  }

  /** The shell's screen and all that scrolled off it, even while the alternate screen covers it. */
  scrollback(): string {
    return readRows(this.emulator.buffer.normal, 0);
  }

  /** What a program can switch on and must switch off again. Compare it before and after. */
  modes() {
    const alternateScreen = this.emulator.buffer.active.type === 'alternate';
    return { ...this.emulator.modes, alternateScreen, cursorVisible: this.cursorVisible };
  }

  /** Returns the screen once it shows the text or meets the condition. Fails with the screen in its message. */
  waitFor(expected: Expected, timeoutMs = PATIENCE_MS): Promise<string> {
    return this.poll(() => matches(this.screen(), expected), String(expected), timeoutMs);
  }

  waitForGone(text: string | RegExp, timeoutMs = PATIENCE_MS): Promise<string> {
    return this.poll(() => !matches(this.screen(), text), `${text} to go`, timeoutMs);
  }

  async waitForExit(timeoutMs = PATIENCE_MS): Promise<TerminalExit> {
    await this.poll(() => this.exit !== undefined, 'the program to exit', timeoutMs);
    return this.exited;
  }

  /** Takes the terminal itself away, so that the program can neither read, write nor change its modes. */
  vanish(): void {
    (this.pty as IPty & { destroy(): void }).destroy();
  }

  /** Hangs up, as closing the window does, and kills the program if it stays. */
  async close(): Promise<void> {
    if (this.exit) return;
    this.pty.kill('SIGHUP');
    const timer = setTimeout(() => this.pty.kill('SIGKILL'), 3000);
    await this.exited;
    clearTimeout(timer);
  }

  private async poll(done: () => boolean, what: string, timeoutMs: number): Promise<string> {
    const deadline = Date.now() + timeoutMs;
    while (!done()) {
      if (Date.now() > deadline) {
        const state = this.exit ? `exited with ${JSON.stringify(this.exit)}` : 'is running';
        throw new Error(`Gave up waiting for ${what}. The program ${state}. Screen:\n${this.screen()}`);
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    return this.screen();
  }
}

function matches(screen: string, expected: Expected): boolean {
  if (typeof expected === 'function') return Boolean(expected(screen));
  return typeof expected === 'string' ? screen.includes(expected) : expected.test(screen);
}

function readRows(buffer: xterm.IBuffer, first: number): string {
  const rows = Array.from({ length: buffer.length - first }, (_, row) => buffer.getLine(first + row));
  return rows
    .map((row) => row?.translateToString().trimEnd())
    .join('\n')
    .trimEnd();
}
