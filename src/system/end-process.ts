import { constants, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { BatonError } from '../domain/errors.ts';
import { RESET } from './handover.ts';
import { listProcesses, type ProcessInfo } from './processes.ts';

const POLITE_MS = 5000;
const FORCED_MS = 2000;
const POLL_MS = 50;

export interface EndOptions {
  /** For a program that leaves its terminal in disorder even when it is asked to end. */
  resetTerminal?: boolean;
}

/**
 * Ends a process that the caller has just identified, and the commands that it is running. It is asked first, then
 * forced. Resolves once all are gone.
 */
export async function endProcess(pid: number, options: EndOptions = {}): Promise<void> {
  const processes = await listProcesses();
  const target = processes.find((candidate) => candidate.pid === pid);
  if (!target) return;
  const family = withDescendants(target, processes);
  if (family.some((member) => member.pid === process.pid)) {
    const message = `Process ${pid} cannot be ended from a command that it runs itself.`;
    throw new BatonError('agent_alive', message, 'Run baton in another terminal.');
  }
  if (options.resetTerminal) resetTerminal(target);
  // A program that was stopped with Ctrl-Z hears nothing until it continues.
  signal([target], 'SIGTERM', 'SIGCONT');
  const [stubborn] = await waitForExit([target], POLITE_MS);
  if (stubborn) resetTerminal(stubborn);
  // A command that outlived its agent would go on changing the worktree.
  const orphans = await waitForExit(family, 0);
  signal(orphans, 'SIGTERM');
  const forced = await waitForExit(orphans, stubborn ? 0 : FORCED_MS);
  signal(forced, 'SIGKILL');
  const [survivor] = await waitForExit(forced, FORCED_MS);
  if (survivor) {
    const hint = 'Quit the agent in its own terminal, then try again.';
    throw new BatonError('agent_alive', `Process ${survivor.pid} could not be ended.`, hint);
  }
}

function withDescendants(ancestor: ProcessInfo, processes: ProcessInfo[]): ProcessInfo[] {
  const children = processes.filter(({ parent }) => parent === ancestor.pid);
  return [ancestor, ...children.flatMap((child) => withDescendants(child, processes))];
}

function signal(targets: ProcessInfo[], ...signals: NodeJS.Signals[]): void {
  for (const { pid } of targets) {
    try {
      for (const name of signals) process.kill(pid, name);
    } catch {
      // It has just ended, or it is another user's. The wait that follows tells which.
    }
  }
}

/** Those that still run when the time is up. */
async function waitForExit(targets: ProcessInfo[], patienceMs: number): Promise<ProcessInfo[]> {
  if (targets.length === 0) return [];
  const deadline = Date.now() + patienceMs;
  // An id may have gone to a new process. The same one's start can read a second apart from one time to the next.
  const isTarget = (now: ProcessInfo): boolean =>
    targets.some(({ pid, startedAt }) => pid === now.pid && Math.abs(startedAt - now.startedAt) <= 1000);
  for (;;) {
    const running = (await listProcesses()).filter(isTarget);
    if (running.length === 0 || Date.now() >= deadline) return running;
    await sleep(POLL_MS);
  }
}

/** Done before the signal, since afterwards it would wipe the shell's new prompt. */
function resetTerminal({ terminal }: ProcessInfo): void {
  const { O_WRONLY, O_NOCTTY, O_NONBLOCK } = constants;
  try {
    // Node takes numeric flags here, though its types do not say so.
    if (terminal) writeFileSync(terminal, RESET, { flag: (O_WRONLY | O_NOCTTY | O_NONBLOCK) as never });
  } catch {
    // An untidy terminal is no reason to leave the agent running.
  }
}
