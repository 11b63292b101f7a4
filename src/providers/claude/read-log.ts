import type { LogSummary, Skim } from '../../domain/log/events.ts';
import { openLog, withLog } from '../log/file.ts';
import { type LogFormat, readEvents, type Visit } from '../log/read.ts';
import { ClaudeInterpreter } from './interpreter.ts';
import { ClaudeOutliner } from './outliner.ts';

const FORMAT: LogFormat = {
  outliner: (file, outline) => new ClaudeOutliner(file, outline),
  interpreter: (file, visit) => new ClaudeInterpreter(file, visit),
};

export function readLog(logPath: string, visit: Visit, skim?: Skim): Promise<LogSummary> {
  return withLog(openLog(logPath), (file) => readEvents(file, FORMAT, visit, skim));
}
