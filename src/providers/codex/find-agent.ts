import { join } from 'node:path';
import { BatonError } from '../../domain/errors.ts';
import type { Conversation } from '../../domain/session.ts';
import { findOpeners, type ProcessInfo, readProcess } from '../../system/processes.ts';
import { providerHome } from '../log-folder.ts';
import type { Env, LiveAgent } from '../provider.ts';

const CODEX = /(^|\/)codex(-[\w-]+)?( |$)/;
const SERVER = / app-server( |$)/;
const SHARED_SERVER = / --managed-daemon| --listen unix:\/\/( |$)/;

export async function findAgent({ nativeId }: Conversation, env: Env): Promise<LiveAgent | undefined> {
  const home = providerHome(env, 'CODEX_HOME', '.codex');
  const writer = await findWriter(home, nativeId);
  if (!writer) return undefined;
  if (SERVER.test(writer.command) && SHARED_SERVER.test(writer.command)) {
    const { isAtWork } = await import('./shared-server.ts');
    // The server keeps a conversation long after its user has quit. When it does not answer, assume the worst.
    if (!(await isAtWork(home, nativeId).catch(() => true))) return undefined;
  }
  return { pid: writer.pid, end: () => end(home, nativeId) };
}

/** Whoever has a conversation loaded keeps its lock file open. A killed Codex leaves the file behind. */
async function findWriter(home: string, nativeId: string): Promise<ProcessInfo | undefined> {
  const pids = await findOpeners(join(home, 'thread-writer-locks', `${nativeId}.lock`));
  return (await Promise.all(pids.map(readProcess))).find((opener) => opener && CODEX.test(opener.command));
}

async function end(home: string, nativeId: string): Promise<void> {
  // Asked again, since the user may have taken hours to answer.
  const writer = await findWriter(home, nativeId);
  if (!writer) return;
  if (!SERVER.test(writer.command)) {
    return (await import('../../system/end-process.ts')).endProcess(writer.pid, { resetTerminal: true });
  }
  // A server is never signalled: it holds other projects' conversations too.
  if (!SHARED_SERVER.test(writer.command)) {
    const message = `The conversation is open in an editor or app, whose Codex (pid ${writer.pid}) may hold others too.`;
    throw new BatonError('agent_alive', message, 'Close it there, then try again.');
  }
  await (await import('./shared-server.ts')).stopWork(home, nativeId).catch((cause) => {
    const hint = `Run \`codex resume ${nativeId}\`, press Esc, enter /stop, then try again.`;
    throw new BatonError('agent_alive', "Codex's shared server did not stop the conversation.", hint, { cause });
  });
}
