import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { peek } from '../log/discover.ts';
import type { LogFile } from '../log/file.ts';
import { findInLog } from '../log/lines.ts';
import { asText } from '../log/record.ts';
import { listLogFolder } from '../log-folder.ts';
import type { Trace, TraceQuery } from '../provider.ts';
import { dataFolder, logPathOf } from './folders.ts';
import { pointerTo } from './pointer.ts';
import { isResult, promptOf, timeOfStep } from './steps.ts';

const BRIEF_START = '# baton brief for task';
const BRIEF_END = 'the journal stays.';

/** Only the conversation that a launch without hooks opened in bears its mark: the prompt that names the brief's file. */
export async function traceLaunch(query: TraceQuery): Promise<Trace> {
  const recent = listLogFolder(join(dataFolder(query.env), 'brain'))
    .map((folder) => ({ nativeId: basename(folder), logPath: logPathOf(basename(folder), query.env) }))
    .map((conversation) => ({ conversation, writtenAt: writtenAt(conversation.logPath) }))
    .filter((log) => log.writtenAt >= Date.parse(query.startedAt))
    .sort((one, other) => other.writtenAt - one.writtenAt);
  for (const { conversation } of recent) {
    const seen = await peek(conversation.logPath, (file) => followPointer(file, query));
    if (seen?.pointed) return { conversations: [conversation], opened: conversation.nativeId, briefed: seen.read };
  }
  return { conversations: [], briefed: false };
}

function writtenAt(logPath: string): number {
  try {
    return statSync(logPath).mtimeMs;
  } catch {
    // The folder also holds plain files.
    return 0;
  }
}

/** `read`: after the prompt, tools showed the model both ends of the brief. */
async function followPointer(file: LogFile, query: TraceQuery): Promise<{ pointed: boolean; read: boolean }> {
  // Steps are timed in whole seconds.
  const since = `${query.startedAt.slice(0, 19)}.000Z`;
  const pointer = pointerTo(query.briefFile);
  const unseen = new Set<string>();
  let pointed = false;
  await findInLog(file, /baton brief|the journal stays/, (step): undefined => {
    if ((timeOfStep(step) ?? '') < since) return;
    if (promptOf(step).startsWith(pointer)) {
      pointed = true;
      unseen.add(BRIEF_START).add(BRIEF_END);
    }
    if (!isResult(step)) return;
    for (const end of unseen) if (asText(step.content).includes(end)) unseen.delete(end);
  });
  return { pointed, read: pointed && unseen.size === 0 };
}
