import type { LogSummary, Skim } from '../../domain/log/events.ts';
import { openLog, withLog } from '../log/file.ts';
import { type LogFormat, readEvents, type Visit } from '../log/read.ts';
import { asText } from '../log/record.ts';
import { readHeader, withPast } from './history.ts';
import { CodexInterpreter } from './interpreter.ts';
import { CodexOutliner } from './outliner.ts';
import { asRollout, currentRollouts, rolloutsBeside } from './rollouts.ts';

/** Reads the conversation as it is now, whichever of its files `logPath` names. */
export async function readLog(logPath: string, visit: Visit, skim?: Skim): Promise<LogSummary> {
  const nativeId = asRollout(logPath)?.nativeId;
  const own = nativeId ? rolloutsBeside(logPath, 'later').filter((rollout) => rollout.nativeId === nativeId) : [];
  const path = currentRollouts(own)[0]?.logPath ?? logPath;
  return withLog(openLog(path), async (rollout) => {
    const header = await readHeader(rollout);
    const format: LogFormat = {
      outliner: (file, outline) => new CodexOutliner(file, outline),
      interpreter: (file, receive) => new CodexInterpreter(file, receive, asText(header.cwd)),
    };
    return withLog(withPast(path, rollout, header), (file) => readEvents(file, format, visit, skim));
  });
}
