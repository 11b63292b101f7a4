import { execa } from 'execa';
import { stopAtFirstFailure } from './strict-script.ts';

export interface ShellOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Standard output and error, in the order written. */
  onOutput(text: string): void;
}

export interface ShellResult {
  /** Null when a signal ended it. */
  exitCode: number | null;
  stopped: 'timed out' | 'cancelled' | null;
}

const POLITE_MS = 2000;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

// The second shell holds the pipe that baton keeps open. When that closes, even by kill -9, it ends the whole group.
const SUPERVISOR = `exec 3<&0 0</dev/null 2>&1
(trap '' TERM; read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 &
exec /bin/sh -c "$1" 3<&-`;

/** Runs a command line in a process group of its own, with no input. Nothing that it started outlives it. */
export async function runShell(command: string, options: ShellOptions): Promise<ShellResult> {
  const { cwd, env, timeoutMs, signal, onOutput } = options;
  const script = await stopAtFirstFailure(command);
  if (signal?.aborted) return { exitCode: null, stopped: 'cancelled' };
  const child = execa('/bin/sh', ['-c', SUPERVISOR, 'sh', script], {
    cwd,
    env,
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
    stderr: 'ignore',
  });
  const signalGroup = (name: NodeJS.Signals): void => {
    try {
      if (child.pid) process.kill(-child.pid, name);
    } catch {
      // The group is gone already.
    }
  };
  let stopped: ShellResult['stopped'] = null;
  const timers: NodeJS.Timeout[] = [];
  const stop = (why: ShellResult['stopped']): void => {
    stopped ??= why;
    signalGroup('SIGTERM');
    timers.push(setTimeout(signalGroup, POLITE_MS, 'SIGKILL'));
  };
  const cancel = (): void => stop('cancelled');
  timers.push(setTimeout(stop, Math.min(timeoutMs, LONGEST_TIMER_MS), 'timed out'));
  signal?.addEventListener('abort', cancel);
  child.stdout.setEncoding('utf8').on('data', onOutput);
  child.once('exit', () => {
    for (const timer of timers) clearTimeout(timer);
    signalGroup('SIGKILL');
    // A daemon that left the group may hold the pipe for ever.
    timers.push(setTimeout(() => child.stdout.destroy(), POLITE_MS));
  });
  const result = await child;
  for (const timer of timers) clearTimeout(timer);
  signal?.removeEventListener('abort', cancel);
  if (child.pid === undefined) throw result;
  return { exitCode: child.exitCode, stopped };
}
