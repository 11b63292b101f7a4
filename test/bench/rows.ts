import { rmSync } from 'node:fs';
import { Project } from '../../src/core/project/project.ts';
import { firstFrameMb, timeFirstFrame, timeKeys, watchIdle } from './dashboard.ts';
import { againstNode, atMost, compare, type Result } from './measure.ts';
import { timeNode } from './programs.ts';
import {
  ACTIVE_TITLE,
  createProject,
  longDiff,
  manyFiles,
  manyRows,
  tenfold,
  usual,
  writeSources,
} from './projects.ts';
import { timeHook, timeMcpInitialize, timeMcpWrite, timeSwitch } from './session.ts';
import { BATON } from './user.ts';

export interface Row {
  name: string;
  what: string;
  measure(): Promise<Result>;
}

type Action = (root: string) => number | Promise<number>;

const TENFOLD_BUDGET = 1.3;

const command =
  (args: string[], expected = ''): Action =>
  (cwd) =>
    timeNode([BATON, ...args], { cwd, expected });

const checkpoint: Action = (root) => {
  writeSources(root, 20, performance.now());
  return command(['checkpoint', 'create'])(root);
};

const firstCheckpoint: Action = (root) => {
  rmSync(new Project(root).storeDir, { recursive: true });
  return checkpoint(root);
};

/** Each is measured on the usual project against Node, and on the tenfold one against the usual one. */
const ACTIONS: [name: string, what: string, action: Action, budget: number][] = [
  ['first-frame', 'Dashboard, until the task is on screen', timeFirstFrame, 3.1],
  ['task-list', '`task list`', command(['task', 'list'], ACTIVE_TITLE), 1.8],
  ['task-update', '`task update`', command(['task', 'update', '--work', 'Wire rotation into logout']), 1.8],
  ['status', '`status`', command(['status'], ACTIVE_TITLE), 2.2],
  ['checkpoint', '`checkpoint create`', checkpoint, 2.8],
  ['preview', '`handoff preview`', command(['handoff', 'preview', 'claude'], ACTIVE_TITLE), 2.6],
  ['switch', '`switch`, until the provider is running', timeSwitch, 4],
  ['hook', 'The hook that serves a prepared brief', timeHook, 1.5],
  ['mcp-initialize', 'MCP, until `initialize` is answered', timeMcpInitialize, 2.2],
];

function timed(name: string, what: string, action: Action, budget: number, project = usual, runs?: number): Row {
  const measure = async () => {
    const root = await project();
    return againstNode(() => action(root), budget, runs);
  };
  return { name, what, measure };
}

function scaled(name: string, what: string, action: Action): Row {
  const measure = async () => {
    const [large, small] = [await tenfold(), await usual()];
    return compare(
      () => action(large),
      () => action(small),
      TENFOLD_BUDGET,
    );
  };
  return { name: `tenfold-${name}`, what: `${what}: tenfold over usual`, measure };
}

export const ROWS: Row[] = [
  ...ACTIONS.map((row) => timed(...row)),
  {
    name: 'mcp-write',
    what: 'MCP, one write',
    // Its own project, or the other rows would read these entries.
    measure: async () => atMost(await timeMcpWrite(await createProject({})), 5, 'ms'),
  },
  timed('checkpoint-large', '`checkpoint create`, 50,000 files', checkpoint, 4.5, manyFiles),
  timed('checkpoint-first', 'The first checkpoint, 50,000 files', firstCheckpoint, 80, manyFiles, 3),
  {
    name: 'memory',
    what: 'Dashboard, resident at the first frame',
    measure: async () => atMost(await firstFrameMb(await usual()), 80, 'MB'),
  },
  {
    name: 'keys-list',
    what: 'Key to frame, p95, 10,000 tasks',
    measure: async () => atMost(await timeKeys(await manyRows(), ['2'], 'j'), 16, 'ms'),
  },
  {
    name: 'keys-diff',
    what: 'Key to frame, p95, a 20,000-line diff',
    measure: async () => atMost(await timeKeys(await longDiff(), ['3', '\t'], 'j'), 16, 'ms'),
  },
  {
    name: 'idle',
    what: 'Dashboard left open for 20 s',
    async measure() {
      const { cpuPercent, grownMb } = await watchIdle(await usual());
      const result = atMost(cpuPercent, 1, '% CPU');
      return { ...result, measured: `${result.measured}, memory ${grownMb < 0 ? '' : '+'}${grownMb.toFixed(1)} MB` };
    },
  },
  ...ACTIONS.map(([name, what, action]) => scaled(name, what, action)),
];
