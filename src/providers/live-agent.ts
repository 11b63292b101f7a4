import type { LiveAgent } from './provider.ts';

/** The agent behind the processes that `findPids` names. Two terminals can have one conversation open. */
export async function findLiveAgent(findPids: () => Promise<number[]>): Promise<LiveAgent | undefined> {
  const [pid] = await findPids();
  if (pid === undefined) return undefined;
  const end = async (): Promise<void> => {
    const { endProcess } = await import('../system/end-process.ts');
    // Asked again, since the user may have taken hours to answer.
    await Promise.all((await findPids()).map((current) => endProcess(current)));
  };
  return { pid, end };
}
