import type { LogSummary, Skim } from '../../domain/log/events.ts';
import { openLog, withLog } from '../log/file.ts';
import { type LogFormat, readEvents, type Visit } from '../log/read.ts';
import { CopilotInterpreter } from './interpreter.ts';
import { CopilotOutliner } from './outliner.ts';

export function readLog(logPath: string, visit: Visit, skim?: Skim): Promise<LogSummary> {
  const format: LogFormat = {
    outliner: (file, outline) => new CopilotOutliner(file, outline),
    interpreter: (file, receive) => new CopilotInterpreter(file, logPath, receive),
  };
  return withLog(openLog(logPath), (file) => readEvents(file, format, visit, skim));
}
