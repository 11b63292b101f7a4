import { readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { systemCode } from '../domain/errors.ts';
import { run } from './run.ts';

export interface ProcessInfo {
  pid: number;
  parent: number;
  /** The path of the terminal that it has in the foreground. */
  terminal: string | null;
  /** Milliseconds since the epoch, rounded down to a second. */
  startedAt: number;
  /** Its arguments, joined by spaces. */
  command: string;
}

const COLUMNS = ['pid', 'ppid', 'stat', 'tty', 'lstart', 'args'].flatMap((name) => ['-o', `${name}=`]);
const ROW = /^ *(\d+) +(\d+) +(\S+) +(\S+) +(\w+ +\w+ +\d+ +[\d:]+ +\d+) +(.*)$/gm;

async function systemTool(name: string, args: string[]): Promise<string> {
  const env = { PATH: `/bin:/usr/bin:/usr/sbin:${process.env.PATH ?? ''}`, LC_ALL: 'C', TZ: 'UTC' };
  return (await run(name, args, { env })).stdout.toString();
}

/** Every process that runs. One that has exited and only waits for its parent is left out. */
export async function listProcesses(): Promise<ProcessInfo[]> {
  return [...(await systemTool('ps', ['-A', '-ww', ...COLUMNS])).matchAll(ROW)]
    .filter(([, , , state]) => !state?.startsWith('Z'))
    .map(([, pid, parent, state = '', tty, started, command = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      terminal: state.includes('+') ? `/dev/${tty}` : null,
      startedAt: Date.parse(`${started} UTC`),
      command,
    }));
}

/** Starts no program when nothing has the id. */
export async function readProcess(pid: number): Promise<ProcessInfo | undefined> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== 'EPERM') return undefined;
  }
  return (await listProcesses()).find((candidate) => candidate.pid === pid);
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
  if (process.platform !== 'linux')
    return (await systemTool('lsof', ['-t', '--', file])).match(/\d+/g)?.map(Number) ?? [];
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
  return /^n(.+)/m.exec(await systemTool('lsof', ['-a', '-p', String(pid), '-d', 'cwd', '-Fn']))?.[1];
}

/** A process can end at any moment, and another user's cannot be read. */
function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
