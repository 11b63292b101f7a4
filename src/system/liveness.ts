import { systemCode } from '../domain/errors.ts';

/** What is known of a program that baton started. */
export interface Launched {
  /** Null when baton died before it could note it. */
  pid: number | null;
  /** baton's own process group, which the program and its children share. */
  group: number | null;
  command: string;
  startedAt: string;
}

interface Process {
  pid: number;
  parent: number;
  group: number;
  startedAt: number;
  commandLine: string;
}

/** Allows for a slow spawn and for small corrections of the clock. */
const START_SLACK_MS = 60_000;
const ROW = /^ *(\d+) +(\d+) +(\d+) +([^Z\s]\S*) +([\d:-]+) +(.*)$/gm;

/** Reads the `[[dd-]hh:]mm:ss` of `ps -o etime`. */
function elapsedMs(elapsed: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = elapsed.split(/[-:]/).map(Number).reverse();
  return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
}

/** A negative id is a process group. */
function exists(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return systemCode(error) !== 'ESRCH';
  }
}

/** Those that run, without zombies. Undefined when `ps` cannot be started. */
function listProcesses(selection: string[]): Process[] | undefined {
  // Rarely reached, so hooks do not pay for loading the module.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const columns = ['pid', 'ppid', 'pgid', 'stat', 'etime', 'args'].flatMap((name) => ['-o', `${name}=`]);
  const ps = spawnSync('ps', [...selection, '-ww', ...columns], { encoding: 'utf8', maxBuffer: Infinity });
  if (ps.error) return undefined;
  return [...ps.stdout.matchAll(ROW)].map(([, pid, parent, group, , elapsed = '', commandLine = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    startedAt: Date.now() - elapsedMs(elapsed),
    commandLine,
  }));
}

export function ownProcessGroup(): number | null {
  // A shell makes a command the leader of its own group, so `ps` is seldom needed.
  if (exists(-process.pid)) return process.pid;
  return listProcesses(['-p', String(process.pid)])?.[0]?.group ?? null;
}

/**
 * The pid of what still runs of a program whose baton has died: itself, or else an orphan of its name in baton's group,
 * as when a launcher has died too. Ids are reused, so a process that began at another time does not count.
 */
export function findSurvivor({ pid, group, command, startedAt }: Launched): number | undefined {
  if (!(pid && exists(pid)) && !(group && exists(-group))) return undefined;
  const since = Date.parse(startedAt);
  if (Date.now() - process.getBuiltinModule('node:os').uptime() * 1000 > since) return undefined;
  const processes = listProcesses(['-A']);
  // Without an answer, the safe guess is that it still runs.
  if (!processes) return pid && exists(pid) ? pid : undefined;
  const members = processes.filter((candidate) => candidate.group === group);
  const isOrphan = (candidate: Process): boolean =>
    candidate.group === group &&
    candidate.pid !== group &&
    (candidate.parent === 1 || !members.some((member) => member.pid === candidate.parent)) &&
    candidate.commandLine.split(/[ /]/).includes(command);
  const ofThatTime = processes.filter((candidate) => Math.abs(candidate.startedAt - since) <= START_SLACK_MS);
  return (ofThatTime.find((candidate) => candidate.pid === pid) ?? ofThatTime.find(isOrphan))?.pid;
}
