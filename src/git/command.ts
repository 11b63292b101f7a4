import { BatonError, diskFull, systemCode, writeRefused } from '../domain/errors.ts';
import type { Location } from '../domain/location.ts';
import { type RunOptions, type RunResult, run } from '../system/run.ts';

/** These say where Git and the user's settings are. The other GIT_ variables can point it at another repository. */
const KEPT_VARIABLES = /^(?!GIT_)|^GIT_(CONFIG_|EXEC_PATH$)/;

/** A file-system monitor is a hook, or a daemon that writes inside .git. An empty value turns off both. */
export const READ_SETTINGS = ['core.fsmonitor=', 'core.quotePath=false'];

const DAMAGED_OBJECT = /corrupt|object file|packfile|inflate|header for|unable to (read|unpack) \w{40}|bad tree object/;

/** The environment in which Git follows the user's settings, speaks English and takes no lock that it can avoid. */
export function gitEnv(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => KEPT_VARIABLES.test(name));
  return { ...Object.fromEntries(kept), LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0' };
}

export function settingFlags(settings: readonly string[]): string[] {
  return settings.flatMap((setting) => ['-c', setting]);
}

export function gitMissing(): BatonError {
  return new BatonError('git_missing', 'Git was not found.', 'Install Git and put it on your PATH.');
}

export function gitFailed(stderr: string): BatonError {
  if (/No space left on device|Out of diskspace|Disk quota exceeded/.test(stderr)) return diskFull();
  // Warnings can come before the line that says what went wrong.
  const line = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? stderr.trim().split('\n', 1)[0];
  const hint = DAMAGED_OBJECT.test(stderr)
    ? "An object may be damaged. `baton doctor` checks baton's snapshots, and `git fsck` your repository."
    : 'Check that `git status` works here, then try again.';
  return new BatonError('git_failed', `Git failed: ${line || 'it gave no reason'}`, hint);
}

/** Runs Git and leaves the exit code to the caller. */
export async function tryGit(args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  try {
    return await run('git', args, { ...options, env: options.env ?? gitEnv() });
  } catch (error) {
    throw systemCode(error) === 'ENOENT' ? gitMissing() : error;
  }
}

/** Runs Git and throws if it fails. Being stopped at one of the caller's limits is not a failure. */
export async function git(args: readonly string[], options?: RunOptions): Promise<RunResult> {
  const result = await tryGit(args, options);
  if (result.signal === 'SIGXFSZ') throw writeRefused('a file grew too large');
  if (result.exitCode !== 0 && !result.truncated && !result.timedOut) throw gitFailed(result.stderr);
  return result;
}

/** The flags that aim a read at a worktree. With `-C`, a missing folder is not mistaken for a missing Git. */
export function inWorktree(location: Location): string[] {
  return ['-C', location.root, ...settingFlags(READ_SETTINGS)];
}

export async function readGit(location: Location, args: readonly string[]): Promise<string> {
  return (await git([...inWorktree(location), ...args])).stdout.toString();
}

/** For questions that Git answers with exit code 1 when there is no such thing. */
export async function lookUp(location: Location, args: readonly string[]): Promise<string | null> {
  const { exitCode, stdout, stderr } = await tryGit([...inWorktree(location), ...args]);
  if (exitCode === 1) return null;
  if (exitCode !== 0) throw gitFailed(stderr);
  return stdout.toString().trimEnd();
}

/** Splits the output of `-z`, in which every record ends with a NUL. */
export function splitRecords(output: string): string[] {
  const records = output.split('\0');
  records.pop();
  return records;
}
