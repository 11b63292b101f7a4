import { exists, type ProcessInfo, tryListProcesses } from './processes.ts';

/** What is known of a program that baton started. */
export interface Launched {
  /** Null when baton died before it could note it. */
  pid: number | null;
  /** baton's own process group, which the program and its children share. */
  group: number | null;
  command: string;
  startedAt: string;
}

/** Allows for a slow spawn and for small corrections of the clock. */
const START_SLACK_MS = 60_000;

export function ownProcessGroup(): number | null {
  // A shell makes a command the leader of its own group, so `ps` is seldom needed.
  if (exists(-process.pid)) return process.pid;
  return tryListProcesses(process.pid)?.[0]?.group ?? null;
}

/**
 * The pid of what still runs of a program whose baton has died: itself, or else an orphan of its name in baton's group,
 * as when a launcher has died too. Ids are reused, so a process that began at another time does not count.
 */
export function findSurvivor({ pid, group, command, startedAt }: Launched): number | undefined {
  if (!(pid && exists(pid)) && !(group && exists(-group))) return undefined;
  const since = Date.parse(startedAt);
  if (Date.now() - process.getBuiltinModule('node:os').uptime() * 1000 > since) return undefined;
  const processes = tryListProcesses();
  // Without an answer, the safe guess is that it still runs.
  if (!processes) return pid && exists(pid) ? pid : undefined;
  const members = processes.filter((candidate) => candidate.group === group);
  const isOrphan = (candidate: ProcessInfo): boolean =>
    candidate.group === group &&
    candidate.pid !== group &&
    (candidate.parent === 1 || !members.some((member) => member.pid === candidate.parent)) &&
    candidate.command.split(/[ /]/).includes(command);
  const ofThatTime = processes.filter((candidate) => Math.abs(candidate.startedAt - since) <= START_SLACK_MS);
  return (ofThatTime.find((candidate) => candidate.pid === pid) ?? ofThatTime.find(isOrphan))?.pid;
}
