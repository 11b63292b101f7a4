import { rmSync } from 'node:fs';
import { Project } from '../../src/core/project/project.ts';
import { LOG_PROVIDERS, type LogProvider } from '../support/logs/index.ts';
import { CHECKPOINT_ROWS } from './checkpoints.ts';
import { firstFrameMb, timeFirstFrame, timeKeys, watchIdle } from './dashboard.ts';
import { HISTORY_ROWS } from './history.ts';
import { FIRST_REQUEST, LAST_REQUEST, type LogSize, MB, removeLogs, SEARCH } from './logs.ts';
import { againstNode, atMost, compare, type Result } from './measure.ts';
import { peakMb, timeNode } from './programs.ts';
import {
  ACTIVE_TITLE,
  createProject,
  createUnadopted,
  longDiff,
  manyFiles,
  manyLogs,
  manyRows,
  tenfold,
  tenfoldLogs,
  USUAL_LOG,
  usual,
  withLog,
  writeSources,
} from './projects.ts';
import { timeHook, timeMcpInitialize, timeMcpSearch, timeMcpWrite, timeReground, timeSwitch } from './session.ts';
import { BATON } from './user.ts';

export interface Row {
  name: string;
  what: string;
  measure(): Promise<Result>;
}

type Action = (root: string) => number | Promise<number>;

const TENFOLD_BUDGET = 1.3;
const PREVIEW_MB = 150;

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

const LARGE_LOG_PROVIDERS: LogProvider[] = ['claude', 'codex'];
const LOGS: [name: string, what: string, size: LogSize, budget: number][] = [
  ['1.7', '1.7 MB in 300 turns', USUAL_LOG, 2.6],
  ['50-results', '50 MB in 300 turns', { bytes: 50 * MB, turns: 300 }, 3.9],
  ['50-turns', '50 MB of short turns', { bytes: 50 * MB }, 3.9],
  ['500-results', '500 MB in 300 turns', { bytes: 500 * MB, turns: 300 }, 15],
  ['500-turns', '500 MB of short turns', { bytes: 500 * MB }, 15],
];

const sessionList = command(['session', 'list'], FIRST_REQUEST.slice(0, 20));
const sessionSearch = command(['session', 'search', SEARCH], FIRST_REQUEST.slice(0, 20));

function timed(name: string, what: string, action: Action, budget?: number, project = usual, runs?: number): Row {
  const measure = async () => {
    const root = await project();
    return againstNode(() => action(root), budget, runs);
  };
  return { name, what, measure };
}

function scaled(name: string, what: string, action: Action, largeProject = tenfold, smallProject = usual): Row {
  const measure = async () => {
    const [large, small] = [await largeProject(), await smallProject()];
    return compare(
      () => action(large),
      () => action(small),
      TENFOLD_BUDGET,
    );
  };
  return { name: `tenfold-${name}`, what: `${what}: tenfold over usual`, measure };
}

/** The log is deleted after its row, so that only one large one is on disk at a time. */
function previewOfLog(provider: LogProvider, [name, what, size, budget]: (typeof LOGS)[number]): Row {
  const args = ['handoff', 'preview'];
  const measure = async () => {
    const root = createUnadopted(provider, size);
    const runs = size.bytes > 50 * MB ? 3 : undefined;
    const { figures, ...time } = await againstNode(() => command(args, LAST_REQUEST)(root), budget, runs);
    const mb = peakMb(root, args);
    removeLogs(root);
    const withMemory = figures.map(({ text, met }, index) =>
      index === 0 ? { text: `${text}, ${mb.toFixed(0)} MB`, met: met && mb <= PREVIEW_MB } : { text, met },
    );
    return { figures: withMemory, budget: `${time.budget}, ${PREVIEW_MB} MB` };
  };
  return { name: `log-${name}-${provider}`, what: `\`handoff preview\`, ${what}`, measure };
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
  ...CHECKPOINT_ROWS,
  ...LOGS.flatMap((log) =>
    (log[2] === USUAL_LOG ? LOG_PROVIDERS : LARGE_LOG_PROVIDERS).map((provider) => previewOfLog(provider, log)),
  ),
  timed('session-list', '`session list`, 200 logs', sessionList, 2, manyLogs),
  timed('first-frame-logs', 'Dashboard, with 200 logs', timeFirstFrame, 3.1, manyLogs),
  timed('switch-log', '`switch`, with a 1.7 MB log', timeSwitch, 4, withLog),
  timed('session-search', '`session search`, a 1.7 MB log', sessionSearch, undefined, withLog),
  timed('mcp-search', 'MCP, `search_history` alone, a 1.7 MB log', timeMcpSearch, undefined, withLog),
  timed('reground', 'The hook after a compaction, a 1.7 MB log', timeReground, undefined, withLog),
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
      return atMost(cpuPercent, 1, '% CPU', `, memory ${grownMb < 0 ? '' : '+'}${grownMb.toFixed(1)} MB`);
    },
  },
  ...HISTORY_ROWS,
  ...ACTIONS.map(([name, what, action]) => scaled(name, what, action)),
  scaled('session-list', '`session list`', sessionList, tenfoldLogs, manyLogs),
];
