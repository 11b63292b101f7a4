// Screen 4 on a long history of a large project.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { captureWorktree, recordCheckpoint } from '../../src/core/checkpoints/capture.ts';
import { Project } from '../../src/core/project/project.ts';
import { inDashboard, SETTLE_MS, timeKeys, watchIdle } from './dashboard.ts';
import { atMost, percentile } from './measure.ts';
import { timeNode } from './programs.ts';
import { createProject, once, writeSources } from './projects.ts';
import { BATON } from './user.ts';

const CHECKPOINTS = 10_000;
const TREES = 5;
const OPENINGS = 5;
const SIZE = '10,000 checkpoints, 50,000 files';

/** Each checkpoint differs from the one before in 20 files, and none is folded. */
const longHistory = once(async () => {
  const root = await createProject({ files: 50_000, tasks: 1 });
  const project = new Project(root);
  const captures: Awaited<ReturnType<typeof captureWorktree>>[] = [];
  for (let tree = 0; tree < TREES; tree++) {
    writeSources(root, 20, tree);
    captures.push(await captureWorktree(project));
  }
  project.write((db) => {
    for (let round = 0; round < CHECKPOINTS / TREES; round++) {
      for (const capture of captures) recordCheckpoint(db, capture, { taskId: 1, sessionId: null, kind: 'manual' });
    }
  });
  project.close();
  writeSources(root, 20, 'edited');
  return root;
});

/** The median time from the last key in `route` until `shown` is drawn. */
async function timeUntil(route: string[], shown: RegExp) {
  const times: number[] = [];
  for (let run = 0; run < OPENINGS; run++) {
    await inDashboard(await longHistory(), async ({ type, until }) => {
      for (const key of route.slice(0, -1)) type(key);
      await sleep(SETTLE_MS);
      const frame = until(shown);
      const start = performance.now();
      type(route.at(-1) ?? '');
      times.push((await frame).at - start);
      if (route.at(-1) === 'b') type('n');
    });
  }
  return percentile(times, 50);
}

function waited(name: string, what: string, route: string[], shown: RegExp, budgetMs: number) {
  return { name, what: `${what}, ${SIZE}`, measure: async () => atMost(await timeUntil(route, shown), budgetMs, 'ms') };
}

export const HISTORY_ROWS = [
  waited('history-open', 'Screen 4, until its list shows', ['4'], /1 of 10005/, 100),
  waited('history-diff', "Screen 4, until the next checkpoint's diff shows", ['4', 'j'], /changed by/, 250),
  waited('history-restore', 'Screen 4, until the preview of a restore shows', ['4', 'b'], /writes 20 files/, 1000),
  {
    name: 'history-keys',
    what: `Key to frame, p95, ${SIZE}`,
    measure: async () => atMost(await timeKeys(await longHistory(), ['4'], 'j'), 16, 'ms'),
  },
  {
    name: 'idle-checked',
    what: 'Dashboard left open for 20 s, with a check on it',
    async measure() {
      const root = await createProject({});
      writeFileSync(join(root, '.baton.yml'), 'test: exit 0\n');
      timeNode([BATON, 'check'], { cwd: root, expected: 'fresh' });
      return atMost((await watchIdle(root)).cpuPercent, 1, '% CPU');
    },
  },
];
