// Memory and CPU time come from /proc, so those rows need Linux.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from './measure.ts';
import { openInTerminal } from './programs.ts';
import { ACTIVE_TITLE } from './projects.ts';

/** Ink wraps each frame in a synchronised update. */
const FRAME_END = String.raw`\x1b\[\?2026l`;
const KEY_PRESSES = 200;
/** A little slower than a held key repeats. */
const KEY_GAP_MS = 40;
/** Time for Git's answers, the providers' answers and the code cache to be dealt with. */
export const SETTLE_MS = 3000;
const IDLE_MS = 20_000;

type Dashboard = ReturnType<typeof openInTerminal>;

export async function inDashboard<Value>(root: string, measure: (dashboard: Dashboard, firstFrameMs: number) => Value) {
  const dashboard = openInTerminal(root, []);
  const { at } = await dashboard.until(new RegExp(`${ACTIVE_TITLE}[^]*${FRAME_END}`));
  try {
    return await measure(dashboard, at - dashboard.startedAt);
  } finally {
    await dashboard.quit('q');
  }
}

function residentMb(pid: number) {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

/** Its own time and that of the children it has waited for. Linux counts in hundredths of a second. */
function cpuMs(pid: number) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
}

export const timeFirstFrame = (root: string) => inDashboard(root, (_, firstFrameMs) => firstFrameMs);

export async function firstFrameMb(root: string) {
  const sizes: number[] = [];
  for (let run = 0; run < 5; run++) sizes.push(await inDashboard(root, ({ pid }) => residentMb(pid)));
  return percentile(sizes, 50);
}

/** The 95th percentile of the time from `key` to the end of the next frame, after the keys in `route`. */
export function timeKeys(root: string, route: string[], key: string) {
  return inDashboard(root, async ({ type, until }) => {
    for (const step of route) {
      type(step);
      await sleep(SETTLE_MS);
    }
    const times: number[] = [];
    for (let press = 0; press < KEY_PRESSES; press++) {
      const frame = until(new RegExp(FRAME_END));
      const start = performance.now();
      type(key);
      times.push((await frame).at - start);
      await sleep(KEY_GAP_MS);
    }
    return percentile(times, 95);
  });
}

export function watchIdle(root: string) {
  return inDashboard(root, async ({ pid }) => {
    await sleep(SETTLE_MS);
    const [cpuBefore, mbBefore] = [cpuMs(pid), residentMb(pid)];
    await sleep(IDLE_MS);
    return { cpuPercent: ((cpuMs(pid) - cpuBefore) / IDLE_MS) * 100, grownMb: residentMb(pid) - mbBefore };
  });
}
