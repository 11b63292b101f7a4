import type { LogSummary, Skim } from '../../domain/log/events.ts';
import { openLog, withLog } from '../log/file.ts';
import { findInLog } from '../log/lines.ts';
import { type LogFormat, readEvents, type Visit } from '../log/read.ts';
import { asText } from '../log/record.ts';
import { PiInterpreter } from './interpreter.ts';
import { PiOutliner } from './outliner.ts';

export function readLog(logPath: string, visit: Visit, skim?: Skim): Promise<LogSummary> {
  return withLog(openLog(logPath), async (file) => {
    // Edits name their files from the folder in the header.
    const cwd = (await findInLog(file, /./, (header) => asText(header.cwd))) || '/';
    const format: LogFormat = {
      outliner: (_file, outline) => new PiOutliner(file, outline),
      interpreter: (_file, receive) => new PiInterpreter(file, receive, cwd),
    };
    return readEvents(file, format, visit, skim);
  });
}
