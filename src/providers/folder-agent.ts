import { BatonError } from '../domain/errors.ts';
import type { Conversation } from '../domain/session.ts';
import { listProcesses, type ProcessInfo, readWorkingFolder } from '../system/processes.ts';
import { spellings } from './log/discover.ts';
import type { Env, LiveAgent, Provider } from './provider.ts';

/** A provider that leaves no record of which process has which conversation. */
export interface FolderProgram extends Pick<Provider, 'label' | 'listConversations'> {
  /** Fits the command line of the provider's program. */
  command: RegExp;
  /** Fits that of one which other programs talk to, and which is therefore never ended. */
  server: RegExp;
}

interface Suspect {
  pid: number;
  /** No other process can have the conversation, and this one has worked on no other. */
  isSole: boolean;
}

/** Takes a process for the agent if it runs in the conversation's folder, and already ran at its last activity. */
export async function findFolderAgent(
  program: FolderProgram,
  conversation: Conversation,
  env: Env,
): Promise<LiveAgent | undefined> {
  const found = await findSuspect(program, conversation, env);
  if (!found) return undefined;
  const end = async (): Promise<void> => {
    // Asked again, since the user may have taken hours to answer.
    const suspect = await findSuspect(program, conversation, env);
    if (!suspect) return;
    if (suspect.isSole)
      return (await import('../system/end-process.ts')).endProcess(suspect.pid, { resetTerminal: true });
    const message = `${program.label} (pid ${suspect.pid}) runs in this folder, and may hold another conversation.`;
    throw new BatonError('agent_alive', message, 'Quit it in its own terminal, then try again.');
  };
  return { pid: found.pid, end };
}

async function findSuspect(program: FolderProgram, { nativeId }: Conversation, env: Env): Promise<Suspect | undefined> {
  const running = (await listProcesses()).filter(({ command }) => program.command.test(command));
  if (running.length === 0) return undefined;
  const [conversation] = await program.listConversations('/', env, { nativeId, limit: 1 });
  if (!conversation) return undefined;
  const { cwd, updatedAt } = conversation;
  const suspects: ProcessInfo[] = [];
  for (const candidate of running.filter(({ startedAt }) => startedAt <= Date.parse(updatedAt))) {
    if (spellings(cwd).includes((await readWorkingFolder(candidate.pid)) ?? '')) suspects.push(candidate);
  }
  // A launcher script and the program that it starts are one agent.
  const [suspect, another] = suspects.filter(({ parent }) => !suspects.some(({ pid }) => pid === parent));
  if (!suspect) return undefined;
  const others = await program.listConversations(cwd, env, {
    updatedAfter: new Date(suspect.startedAt).toISOString(),
    accept: (folder, id) => folder === cwd && id !== nativeId,
    limit: 1,
  });
  return { pid: suspect.pid, isSole: !another && others.length === 0 && !program.server.test(suspect.command) };
}
