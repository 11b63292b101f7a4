// What a provider waits for: its own start, the MCP server and the hook.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { INSTALLED } from '../../src/providers/hook-setup.ts';
import { FIRST_REQUEST, SEARCH } from './logs.ts';
import { percentile } from './measure.ts';
import { openInTerminal, startMcp, timeNode } from './programs.ts';
import { ACTIVE_TITLE } from './projects.ts';
import { BATON } from './user.ts';

const WRITES = 200;
/** Just after the tools are listed, Claude's hook waits on purpose. The row times its work, not that wait. */
const MCP_SETTLED_MS = 200;

interface Session {
  spawnMs: number;
  env: Record<string, string>;
}

async function inSession(root: string, measure: (session: Session) => number | Promise<number>) {
  const baton = openInTerminal(root, ['switch', 'claude', '--new-session']);
  const { at, match } = await baton.until(/provider started in (\S+)\./);
  try {
    return await measure({
      spawnMs: at - baton.startedAt,
      env: { BATON_SESSION: match[1] as string, BATON_PROJECT: root },
    });
  } finally {
    await baton.quit('\r');
  }
}

function withMcp(
  root: string,
  measure: (mcp: Awaited<ReturnType<typeof startMcp>>, session: Session) => number | Promise<number>,
) {
  return inSession(root, async (session) => {
    const mcp = await startMcp(root, session.env);
    try {
      return await measure(mcp, session);
    } finally {
      await mcp.stop();
    }
  });
}

export const timeSwitch = (root: string) => inSession(root, ({ spawnMs }) => spawnMs);

export const timeMcpInitialize = (root: string) => withMcp(root, ({ initializeMs }) => initializeMs);

/** A new session each time, since a brief is served only once. */
export function timeHook(root: string) {
  const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: randomUUID(), source: 'startup' });
  return withMcp(root, async (_, { env }) => {
    await sleep(MCP_SETTLED_MS);
    return timeNode([BATON, 'hook', 'claude', '1'], { cwd: root, input, extraEnv: env, expected: ACTIVE_TITLE });
  });
}

/** The first search of a session, which is the slowest. */
export function timeMcpSearch(root: string) {
  return withMcp(root, async ({ request }) => {
    const start = performance.now();
    const answer = await request('tools/call', { name: 'search_history', arguments: { query: SEARCH } });
    if (!answer.includes(FIRST_REQUEST)) throw new Error(`The search missed the first request: ${answer}`);
    return performance.now() - start;
  });
}

export function timeReground(root: string) {
  const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: randomUUID(), source: 'compact' });
  return timeNode([BATON, 'hook', 'claude', INSTALLED], { cwd: root, input, expected: FIRST_REQUEST });
}

export function timeMcpWrite(root: string) {
  return withMcp(root, async ({ request }) => {
    const times: number[] = [];
    for (let write = 0; write < WRITES; write++) {
      const start = performance.now();
      await request('tools/call', { name: 'record_decision', arguments: { decision: `Decision ${write}` } });
      times.push(performance.now() - start);
    }
    return percentile(times, 50);
  });
}
