import { statSync } from 'node:fs';
import { openLog, withLog } from './file.ts';
import { type LogRecord, parseRecord } from './record.ts';

const TAIL_BYTES = 1024 * 1024;

/** What `read` makes of the last record that holds `marker`, among those near the end. */
export async function findLast<Found>(
  logPath: string,
  marker: string,
  read: (record: LogRecord) => Found | undefined,
): Promise<Found | undefined> {
  return withLog(openLog(logPath), async (file) => {
    // The end of a compressed log is out of cheap reach, and such a log is an old one.
    if (file.reach) return undefined;
    const { size } = statSync(logPath);
    const lines = file
      .read(Math.max(0, size - TAIL_BYTES), Math.min(size, TAIL_BYTES))
      .toString()
      .split('\n');
    for (const line of lines.reverse()) {
      const record = line.includes(marker) ? parseRecord(line) : undefined;
      const found = record && read(record);
      if (found !== undefined) return found;
    }
    return undefined;
  });
}
