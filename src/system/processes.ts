import type { SpawnSyncOptions } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { BatonError, systemCode } from '../domain/errors.ts';

export interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  stopped: boolean;
  /** The path of the terminal that it has in the foreground. */
  terminal: string | null;
  /** Milliseconds since the epoch, rounded down to a second. */
  startedAt: number;
  /** Its arguments, joined by spaces. */
  command: string;
}

const COLUMNS = ['pid', 'ppid', 'pgid', 'stat', 'tty', 'lstart', 'args'].flatMap((name) => ['-o', `${name}=`]);
const ROW = /^ *(\d+) +(\d+) +(\d+) +([^Z\s]\S*) +(\S+) +(\w+ +\w+ +\d+ +[\d:]+ +\d+) +(.*)$/gm;

/** The output of one of the system's own tools; undefined when it cannot be started. */
export function systemTool(name: string, args: string[], options: SpawnSyncOptions = {}): string | undefined {
  // Rarely reached, so hooks do not pay for loading the module.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const env = { PATH: `/bin:/usr/bin:/usr/sbin:${process.env.PATH ?? ''}`, LC_ALL: 'C', TZ: 'UTC' };
  const { stdout, error } = spawnSync(name, args, { ...options, env, maxBuffer: Number.POSITIVE_INFINITY });
  return error ? undefined : String(stdout).trimEnd();
}

/** Those that run, or the one with this id, without zombies. Undefined when `ps` cannot be started. */
export function tryListProcesses(only?: number): ProcessInfo[] | undefined {
  const listing = systemTool('ps', [...(only === undefined ? ['-A'] : ['-p', String(only)]), '-ww', ...COLUMNS]);
  if (listing === undefined) return undefined;
  return [...listing.matchAll(ROW)].map(([, pid, parent, group, state = '', tty, started, command = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    stopped: state.startsWith('T'),
    terminal: state.includes('+') ? `/dev/${tty}` : null,
    startedAt: Date.parse(`${started} UTC`),
    command,
  }));
}

export async function listProcesses(only?: number): Promise<ProcessInfo[]> {
  const processes = tryListProcesses(only);
  if (processes) return processes;
  throw new BatonError(
    'agent_alive',
    'baton cannot tell which agents still run, since `ps` is missing.',
    'Install procps.',
  );
}

/** A negative id is a process group. */
export function exists(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

/** Starts no program when nothing has the id. */
export async function readProcess(pid: number): Promise<ProcessInfo | undefined> {
  return exists(pid) ? (await listProcesses(pid))[0] : undefined;
}

/** Linux only: when the process began, in ticks since boot. No change to the clock moves it. */
export function readStartTicks(pid: number): string | undefined {
  // The program's name comes first, in brackets, and may hold anything.
  return unlessGone(() => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ')[19]);
}

/** The ids of the processes that have the file open. macOS has no /proc, and Linux often has no lsof. */
export async function findOpeners(path: string): Promise<number[]> {
  const file = unlessGone(() => realpathSync(path));
  if (!file) return [];
  if (process.platform !== 'linux') return systemTool('lsof', ['-t', '--', file])?.match(/\d+/g)?.map(Number) ?? [];
  const holds = (pid: string): boolean | undefined =>
    unlessGone(() => readdirSync(`/proc/${pid}/fd`))?.some(
      (fd) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) === file,
    );
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && holds(name))
    .map(Number);
}

export async function readWorkingFolder(pid: number): Promise<string | undefined> {
  if (process.platform === 'linux') return unlessGone(() => readlinkSync(`/proc/${pid}/cwd`));
  return /^n(.+)/m.exec(systemTool('lsof', ['-a', '-p', String(pid), '-d', 'cwd', '-Fn']) ?? '')?.[1];
}

/** A process can end at any moment, and another user's cannot be read. */
function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
