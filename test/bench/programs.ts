// Ways to start a program and note when it answers. Nothing here polls, since that would round the times up.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { spawn as spawnInPty } from '@lydell/node-pty';
import { BATON, envIn, NODE } from './user.ts';

const PATIENCE_MS = 30_000;

type Env = Record<string, string>;

/** Milliseconds until Node exits. A failure, or output without `expected`, is an error rather than a fast time. */
export function timeNode(args: string[], { cwd = '/', expected = '', input = '', extraEnv = {} } = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(NODE, args, { cwd, input, env: { ...envIn(cwd), ...extraEnv } });
  const elapsed = performance.now() - start;
  if (status !== 0 || !stdout.includes(expected)) throw new Error(`${args.join(' ')} failed:\n${stdout}${stderr}`);
  return elapsed;
}

/** The most memory that baton held at once, as the system counts it. */
export function peakMb(cwd: string, args: string[]) {
  const report = join(import.meta.dirname, 'report-peak.cjs');
  const { status, stderr } = spawnSync(NODE, ['--require', report, BATON, ...args], { cwd, env: envIn(cwd) });
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  return Number(String(stderr).trim().split('\n').at(-1)) / 1024;
}

export function openInTerminal(cwd: string, args: string[]) {
  const startedAt = performance.now();
  const pty = spawnInPty(NODE, [BATON, ...args], { cwd, env: envIn(cwd), cols: 120, rows: 40 });
  const exited = new Promise((resolve) => pty.onExit(resolve));

  /** Resolves once output from now on holds the pattern. */
  const until = (pattern: RegExp) =>
    new Promise<{ at: number; match: RegExpExecArray }>((resolve, reject) => {
      let output = '';
      const timer = setTimeout(() => {
        pty.kill('SIGKILL');
        reject(new Error(`Never saw ${pattern} in:\n${stripVTControlCharacters(output)}`));
      }, PATIENCE_MS);
      const listener = pty.onData((data) => {
        const at = performance.now();
        output += data;
        const match = pattern.exec(output);
        if (!match) return;
        clearTimeout(timer);
        listener.dispose();
        resolve({ at, match });
      });
    });

  const type = (keys: string) => pty.write(keys);
  const quit = async (keys: string) => {
    type(keys);
    await exited;
  };
  return { pid: pty.pid, startedAt, until, type, quit };
}

/** Returns once the server has answered `initialize` and listed its tools. */
export async function startMcp(cwd: string, extraEnv: Env) {
  const start = performance.now();
  const server = spawn(NODE, [BATON, 'mcp', 'serve'], { cwd, env: { ...envIn(cwd), ...extraEnv } });
  const exited = once(server, 'exit');
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let id = 0;
  const request = async (method: string, params: object = {}) => {
    send({ id: ++id, method, params });
    const { value: line = '{}' } = await lines.next();
    const { result } = JSON.parse(line);
    if (!result || result.isError) throw new Error(`${method} failed: ${line}`);
    return line as string;
  };
  const clientInfo = { name: 'bench', version: '1' };
  await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  const initializeMs = performance.now() - start;
  send({ method: 'notifications/initialized' });
  await request('tools/list');
  const stop = async () => {
    server.stdin.end();
    await exited;
  };
  return { initializeMs, request, stop };
}
