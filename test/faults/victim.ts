import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Step } from '../support/sandbox.ts';
import { Terminal } from '../support/terminal.ts';
import { BATON, type World } from './world.ts';

export interface Command {
  args: string[];
  /** For a launch, which gets a terminal: what the stand-in does. */
  steps?: Step[];
}

/** When to kill: before a step, after a time, or never. */
export interface Fault {
  step?: number;
  afterMs?: number;
  /** Git and the provider die with baton, as in a power cut. Otherwise they are orphaned. */
  wholeGroup?: boolean;
  sabotage?: string;
}

export interface Outcome {
  killed: boolean;
  /** What it printed. A command that was killed just after that has still acknowledged its write. */
  output: string;
  steps: number;
  tookMs: number;
}

const PATIENCE_MS = 60_000;

function start(world: World, { args, steps }: Command, variables: object) {
  const argv = ['-r', join(import.meta.dirname, 'die-at.cjs'), BATON, ...args];
  const options = { cwd: world.root, env: { ...world.env, ...variables, STAND_IN_STEPS: JSON.stringify(steps) } };
  if (steps) {
    const terminal = new Terminal(process.execPath, argv, options);
    const ended = terminal.exited.then(({ exitCode, signal }) => ({
      killed: signal === 9,
      failed: exitCode !== 0 || signal !== 0,
      output: terminal.scrollback(),
      errors: '',
    }));
    return { pid: terminal.pid, ended };
  }
  const child = spawn(process.execPath, argv, { ...options, detached: true });
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
    ([[code, signal], output, errors]) => ({ killed: signal === 'SIGKILL', failed: code !== 0, output, errors }),
  );
  return { pid: child.pid, ended };
}

function killIfThere(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has just ended.
  }
}

/** What orphans write counts too, so the checks wait for them. */
async function waitForOrphans(group: number): Promise<void> {
  const alive = new RegExp(`^ *${group} +[^Z ]`, 'm');
  const deadline = Date.now() + PATIENCE_MS;
  while (alive.test(execFileSync('ps', ['-A', '-o', 'pgid=', '-o', 'stat='], { encoding: 'utf8' }))) {
    assert(Date.now() < deadline, 'A process that baton started never ended');
    await sleep(20);
  }
}

/** Runs the real command in a process group of its own. Unless it is killed, it must succeed. */
export async function runVictim(world: World, command: Command, fault: Fault = {}): Promise<Outcome> {
  const countFile = join(world.base, 'steps');
  rmSync(countFile, { force: true });
  const startedAt = performance.now();
  const { pid, ended } = start(world, command, {
    FAULT_STEP: fault.step?.toString(),
    FAULT_WHOLE_GROUP: fault.wholeGroup ? '1' : undefined,
    FAULT_SABOTAGE: fault.sabotage,
    FAULT_COUNT_FILE: countFile,
  });
  const timer = setTimeout(killIfThere, fault.afterMs ?? PATIENCE_MS, fault.wholeGroup ? -pid : pid);
  const { killed, failed, output, errors } = await ended;
  const tookMs = performance.now() - startedAt;
  clearTimeout(timer);
  assert(tookMs < PATIENCE_MS, `baton ${command.args.join(' ')} hung`);
  assert(killed || !failed, `baton ${command.args.join(' ')} failed: ${errors || output}`);
  if (killed) await waitForOrphans(pid);
  return { killed, output, tookMs, steps: existsSync(countFile) ? Number(readFileSync(countFile, 'utf8')) : 0 };
}
