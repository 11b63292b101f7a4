import { statSync } from 'node:fs';

const PLACE = /#([\w-]+)$/;

/** The path of a log that shares one database with others. */
export function pathInDatabase(file: string, nativeId: string): string {
  return `${file}#${nativeId}`;
}

/** The file that holds a log and, if that is a database, the conversation in it. */
export function splitLogPath(logPath: string): { file: string; nativeId: string | undefined } {
  return { file: logPath.replace(PLACE, ''), nativeId: PLACE.exec(logPath)?.[1] };
}

/** When the log's file last changed, or 0 if it is gone. A database is written through a second file. */
export function logChangedAt(logPath: string): number {
  const { file, nativeId } = splitLogPath(logPath);
  const ahead = nativeId === undefined ? undefined : statSync(`${file}-wal`, { throwIfNoEntry: false });
  // A reader creates that file too, but leaves it empty.
  return Math.max(statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0, ahead?.size ? ahead.mtimeMs : 0);
}
