import type { ChildProcessWithoutNullStreams, SpawnOptions } from 'node:child_process';

// A second shell holds a pipe that baton keeps open. When that closes, even by kill -9, it ends the whole group.
const SUPERVISOR = '(read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

export interface ProcessGroup {
  child: ChildProcessWithoutNullStreams;
  /** Kills the program and all that it started. */
  end(): void;
}

/** Starts a program that may hang. Nothing that it starts outlives it, or baton. A missing program exits with 127. */
export function spawnGroup(
  command: string,
  args: readonly string[],
  options: Pick<SpawnOptions, 'cwd' | 'env'>,
): ProcessGroup {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const child = spawn('/bin/sh', ['-c', SUPERVISOR, 'sh', command, ...args], {
    ...options,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const end = (): void => void child.stdio[3]?.destroy();
  child.once('exit', end);
  return { child, end };
}
