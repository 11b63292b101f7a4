import type { LogSummary, Skim } from '../../domain/log/events.ts';
import { splitLogPath } from '../log/location.ts';
import { Outline } from '../log/outline.ts';
import { readOutline, type Visit } from '../log/read.ts';
import { openDatabase } from './database.ts';
import { messageInterpreter } from './interpreter.ts';
import { outlineMessages } from './outliner.ts';

export async function readLog(logPath: string, visit: Visit, skim?: Skim): Promise<LogSummary> {
  const { file, nativeId = '' } = splitLogPath(logPath);
  const db = openDatabase(file);
  try {
    // Both passes must see the same rows, while OpenCode goes on writing.
    db.exec('BEGIN');
    const outline = new Outline();
    await outlineMessages(db, nativeId, outline);
    return { ...(await readOutline(outline, (receive) => messageInterpreter(db, receive), visit, skim)), branch: null };
  } finally {
    db.close();
  }
}
