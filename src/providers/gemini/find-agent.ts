import type { Conversation } from '../../domain/session.ts';
import { listProcesses } from '../../system/processes.ts';
import { findLiveAgent } from '../live-agent.ts';
import type { LiveAgent } from '../provider.ts';

const PROGRAM = /^(?:\S*node (?:-\S+ )*)?(?:\S*\/)?gemini(?:\.js)? /;
const CONVERSATION = / (?:--resume|-r|--session-id)[ =](\S+)/;

/** Gemini keeps no lock and no record of its process. Only one that names the conversation in its arguments shows. */
export async function findAgent({ nativeId }: Conversation): Promise<LiveAgent | undefined> {
  return findLiveAgent(() => findPids(nativeId));
}

/** Gemini starts itself a second time, as a child with more memory, and passes signals on to that. */
async function findPids(nativeId: string): Promise<number[]> {
  const found = (await listProcesses()).filter(
    ({ command }) => PROGRAM.test(command) && CONVERSATION.exec(command)?.[1] === nativeId,
  );
  return found.filter(({ parent }) => !found.some(({ pid }) => pid === parent)).map(({ pid }) => pid);
}
