import { type ChildProcess, spawn } from 'node:child_process';
import { writeSync } from 'node:fs';
import { setImmediate as tick } from 'node:timers/promises';
import { isatty } from 'node:tty';
import type { Exit } from '../domain/session.ts';
import { systemTool, tryListProcesses } from './processes.ts';

export interface TerminalCommand {
  executable: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** Undoes whatever a full-screen program leaves behind when it is killed. */
export const RESET = [
  '\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l', // mouse reports
  '\x1b[?1004l\x1b[?2004l', // focus reports, bracketed paste
  '\x1b[<u\x1b[>4m\x1b[?1l\x1b>', // extended keys, application cursor and keypad
  '\x1b7\x1b[r\x1b8', // the scroll region, without moving the cursor
  '\x1b[?1049h\x1b[?1049l', // the alternate screen; entering it first keeps the cursor right whichever was showing
  '\x1b[0m\x1b[?7h\x1b[?25h', // colours, wrapping, the cursor
].join('');

/** The child's exit can be seen before baton's own copy of the signal that caused it. */
const LATE_SIGNAL_MS = 500;

/** `ps` rounds a start down to a second, counted from a boot time that is rounded too. */
const START_ROUNDING_MS = 2000;

/** Lends the terminal to a program and takes it back as it was. Rejects only when the program cannot be started. */
export async function runInTerminal(command: TerminalCommand, onSpawn: (pid: number) => void): Promise<Exit> {
  const settings = isatty(0) ? stty('-g') : '';
  if (settings) await stopReading();
  const startedAt = Date.now();
  const child = spawn(command.executable, command.args, { cwd: command.cwd, env: command.env, stdio: 'inherit' });
  const releaseSignals = holdSignals(child);
  try {
    const exit = await new Promise<Exit>((resolve, reject) => {
      child.on('error', (error) => child.pid === undefined && reject(error));
      child.on('exit', (exitCode, signal) => resolve({ exitCode, signal }));
      if (child.pid !== undefined) announce(child.pid, onSpawn);
    });
    if (exit.signal && settings) killOrphans(startedAt);
    return exit;
  } finally {
    releaseSignals();
    restore(settings);
  }
}

function announce(pid: number, onSpawn: (pid: number) => void): void {
  try {
    onSpawn(pid);
  } catch {
    // The child has the terminal by now, so it must be waited for even when its pid could not be recorded.
  }
}

/** Without the first tick, Node keeps its read open and takes the child's first keys. */
async function stopReading(): Promise<void> {
  await tick();
  process.stdin.pause();
  await tick();
}

function holdSignals(child: ChildProcess): () => void {
  let ending = false;
  const running = (): boolean => child.pid !== undefined && child.exitCode === null && child.signalCode === null;
  // The terminal sends Ctrl-C and Ctrl-\ to the child as well, and they are meant for it.
  const ignore = (): void => {};
  const passOn = (signal: NodeJS.Signals): void => {
    ending = true;
    child.kill(signal);
    child.kill('SIGCONT');
  };
  // A child that stops only itself on Ctrl-Z would leave the shell waiting for baton.
  const followStop = async (): Promise<void> => {
    await tick();
    if (!running()) return;
    // `ps` is a child too, and its own exit must not lead back here.
    process.off('SIGCHLD', followStop);
    const stopped = tryListProcesses(child.pid)?.[0]?.stopped;
    process.on('SIGCHLD', followStop);
    if (stopped && isatty(0)) process.kill(0, 'SIGTSTP');
  };
  process.on('SIGINT', ignore).on('SIGQUIT', ignore).on('SIGTERM', passOn).on('SIGHUP', passOn);
  process.on('SIGCHLD', followStop);
  return () => {
    process.off('SIGCHLD', followStop);
    setTimeout(() => {
      process.off('SIGINT', ignore).off('SIGQUIT', ignore);
      // A closing terminal hangs up more than once, and the exit checkpoint still has to be taken.
      if (!ending) process.off('SIGTERM', passOn).off('SIGHUP', passOn);
    }, LATE_SIGNAL_MS).unref();
  };
}

/**
 * A killed launcher, such as Codex's Node shim, leaves the real program reading the terminal. Such an orphan is in
 * baton's process group, is no older than the child, and has been adopted by a process outside the group.
 */
function killOrphans(startedAt: number): void {
  const processes = tryListProcesses() ?? [];
  const ownGroup = processes.find(({ pid }) => pid === process.pid)?.group;
  const members = processes.filter(({ group }) => group === ownGroup);
  const known = new Set([process.ppid, ...members.map(({ pid }) => pid)]);
  for (const { pid, parent, startedAt: began } of ownGroup ? members : []) {
    const adopted = parent === 1 || !known.has(parent);
    const ours = pid === process.pid || pid === process.ppid || pid === ownGroup;
    if (!adopted || ours || began < startedAt - START_ROUNDING_MS) continue;
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  }
}

function restore(settings: string): void {
  if (settings) stty(settings);
  try {
    if (isatty(1)) writeSync(1, RESET);
  } catch {
    // The terminal is gone, so there is nothing to restore.
  }
}

function stty(argument: string): string {
  return systemTool('stty', [argument], { stdio: ['inherit', 'pipe', 'ignore'] }) ?? '';
}
