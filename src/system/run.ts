import { systemCode } from '../domain/errors.ts';
import { spawnGroup } from './process-group.ts';

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  /** After this long, the program and all that it started are ended. */
  timeoutMs?: number;
  /** Output past this many bytes ends the program. */
  maxBytes?: number;
}

export interface RunResult {
  exitCode: number | null;
  signal: NodeJS.Signals | null;
  stdout: Buffer;
  stderr: string;
  timedOut: boolean;
  truncated: boolean;
}

/** Runs a program to its end. No shell reads its arguments. Rejects only when it cannot be started. */
export function run(command: string, args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd, env, input, timeoutMs, maxBytes = Number.POSITIVE_INFINITY } = options;
  // Loaded on first use: it brings Node's streams and sockets, and a hook runs no program.
  const { spawn } = process.getBuiltinModule('node:child_process');
  return new Promise((resolve, reject) => {
    const group = timeoutMs === undefined ? undefined : spawnGroup(command, args, { cwd, env });
    const child = group?.child ?? spawn(command, args, { cwd, env });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    const cut = { timedOut: false, truncated: false };
    let size = 0;
    const stop = (why: keyof typeof cut): void => {
      cut[why] = true;
      child.kill('SIGKILL');
      // A grandchild may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(stop, timeoutMs, 'timedOut');
    child.stdout.on('data', (chunk: Buffer) => {
      stdout.push(chunk);
      size += chunk.length;
      if (size > maxBytes) stop('truncated');
    });
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.stdin.on('error', (error) => systemCode(error) === 'EPIPE' || reject(error));
    child.stdin.end(input);
    child.on('error', reject);
    child.on('close', (exitCode, signal) => {
      clearTimeout(timer);
      const output = Buffer.concat(stdout, Math.min(size, maxBytes));
      resolve({ exitCode, signal, stdout: output, stderr: Buffer.concat(stderr).toString(), ...cut });
    });
  });
}
