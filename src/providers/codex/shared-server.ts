import { on, once } from 'node:events';
import { realpathSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { ANSWER_TIMEOUT_MS } from '../provider.ts';

// Plain `codex` is only a window. Its turns run in one server for all projects, and go on when the window closes.

type Ask = <Answer>(method: string, params?: object) => Promise<Answer>;

const POLL_MS = 50;

/** Whether the conversation has a turn under way, or a command still running. */
export function isAtWork(home: string, threadId: string): Promise<boolean> {
  return withThread(home, threadId, readAtWork);
}

/** Stops this conversation and no other. Rejects unless it is at rest in time. */
export function stopWork(home: string, threadId: string): Promise<void> {
  return withThread(home, threadId, async (ask) => {
    // An active goal would start the next turn by itself. A Codex with goals switched off refuses the question.
    const goals = await ask<{ goal: { status: string } | null }>('thread/goal/get').catch(() => undefined);
    if (goals?.goal?.status === 'active') await ask('thread/goal/set', { status: 'paused' });
    while (await readAtWork(ask)) {
      const turns = await ask<{ data: { id: string; status: string }[] }>('thread/turns/list', { limit: 1 });
      const [turn] = turns.data;
      // The turn may end by itself before the request arrives.
      if (turn?.status === 'inProgress') await ask('turn/interrupt', { turnId: turn.id }).catch(() => {});
      await ask('thread/backgroundTerminals/clean');
      await sleep(POLL_MS);
    }
  });
}

async function readAtWork(ask: Ask): Promise<boolean> {
  const { status } = (await ask<{ thread: { status: { type: string } } }>('thread/read')).thread;
  if (status.type === 'notLoaded') return false;
  return (
    status.type === 'active' || (await ask<{ data: unknown[] }>('thread/backgroundTerminals/list')).data.length > 0
  );
}

async function withThread<Result>(home: string, threadId: string, use: (ask: Ask) => Promise<Result>): Promise<Result> {
  // The link's own path can be too long for a socket's address.
  const path = realpathSync(join(home, 'app-server-control', 'app-server-control.sock'));
  const socket = new WebSocket('ws://localhost', { createConnection: () => connect(path), perMessageDeflate: false });
  // An error between two questions fails the next one.
  socket.on('error', () => {});
  const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
  let lastId = 0;
  const call = async <Answer>(method: string, params: object): Promise<Answer> => {
    const id = ++lastId;
    const messages = on(socket, 'message', { signal, close: ['close'] });
    socket.send(JSON.stringify({ id, method, params }));
    for await (const [data] of messages) {
      const message = JSON.parse(String(data));
      if (message.id !== id || message.method) continue;
      if (message.error) throw new Error(`Codex refused ${method}: ${message.error.message}`);
      return message.result;
    }
    throw new Error(`Codex did not answer ${method}.`);
  };
  try {
    await once(socket, 'open', { signal });
    await call('initialize', { clientInfo: { name: 'baton', version: '1' }, capabilities: { experimentalApi: true } });
    socket.send(JSON.stringify({ method: 'initialized' }));
    return await use((method, params) => call(method, { threadId, ...params }));
  } finally {
    socket.terminate();
  }
}
