import type { LogSummary, Skim } from '../../domain/log/events.ts';
import { openLog, withLog } from '../log/file.ts';
import { type LogFormat, readEvents, type Visit } from '../log/read.ts';
import { projectFolderOf, readProjectRoot } from './folders.ts';
import { GeminiInterpreter } from './interpreter.ts';
import { GeminiOutliner } from './outliner.ts';

export function readLog(logPath: string, visit: Visit, skim?: Skim): Promise<LogSummary> {
  const root = readProjectRoot(projectFolderOf(logPath));
  const format: LogFormat = {
    outliner: (file, outline) => new GeminiOutliner(file, outline),
    interpreter: (file, visitEvent) => new GeminiInterpreter(file, visitEvent, root),
  };
  return withLog(openLog(logPath), (file) => readEvents(file, format, visit, skim));
}
