import { systemCode } from '../domain/errors.ts';

/** Allows for a slow spawn and for small corrections of the clock. */
const START_SLACK_MS = 60_000;

/** Reads the `[[dd-]hh:]mm:ss` of `ps -o etime`. */
function elapsedMs(elapsed: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = elapsed.split(/[-:]/).map(Number).reverse();
  return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
}

/** Whether the process that had this id at `since` still runs. Ids are reused, so a younger process does not count. */
export function isAlive(pid: number, since: string): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) === 'ESRCH') return false;
  }
  // Rarely reached, so hooks do not pay for loading the module.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const ps = spawnSync('ps', ['-o', 'stat=', '-o', 'etime=', '-p', String(pid)], { encoding: 'utf8' });
  // Without an answer, the safe guess is that it still runs.
  if (ps.error) return true;
  const [state, elapsed] = ps.stdout.trim().split(/\s+/);
  if (!state || !elapsed || state.startsWith('Z')) return false;
  return Date.now() - elapsedMs(elapsed) <= Date.parse(since) + START_SLACK_MS;
}
