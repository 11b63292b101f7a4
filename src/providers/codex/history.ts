import { type LogFile, openLog } from '../log/file.ts';
import { findInLog } from '../log/lines.ts';
import { asCount, type LogRecord } from '../log/record.ts';
import { payloadOf } from './records.ts';
import { rolloutsBeside } from './rollouts.ts';

export async function readHeader(file: LogFile): Promise<LogRecord> {
  const first = await findInLog(file, /\{/, (record) => record);
  return first?.type === 'session_meta' ? payloadOf(first) : {};
}

/**
 * A rollout with all that it inherits before it: after a fork or a rewind, it only points to its past.
 * Closing the result closes what was opened here, not `file`. A past that was deleted is left out.
 */
export async function withPast(logPath: string, file: LogFile, header: LogRecord): Promise<LogFile> {
  let whole: LogFile = { ...file, close() {} };
  let base = header.history_base;
  const rollouts = base ? rolloutsBeside(logPath, 'all').filter((other) => other.logPath !== logPath) : [];
  while (base) {
    const { thread_id: id, end_byte_offset: bytes, end_ordinal_exclusive: ordinal } = base;
    const place = rollouts.findIndex((rollout) => rollout.rolloutId === id);
    // Each is used once, so that files which point at each other come to an end.
    const [parent] = place === -1 ? [] : rollouts.splice(place, 1);
    if (!parent) break;
    const past = await openLog(parent.logPath);
    whole = concatenate(past, asCount(bytes) || (await findEnd(past, asCount(ordinal))), whole);
    base = (await readHeader(past)).history_base;
  }
  return whole;
}

/** Where the record before `ordinal` ends. */
async function findEnd(file: LogFile, ordinal: number): Promise<number> {
  let end = 0;
  await findInLog(file, /"ordinal"/, (record, { offset, length }) => {
    if (asCount(record.ordinal) >= ordinal) return true;
    end = offset + length + 1;
    return undefined;
  });
  return end;
}

function concatenate(first: LogFile, cut: number, second: LogFile): LogFile {
  const reach = async (position: number): Promise<void> =>
    position < cut ? first.reach?.(position) : second.reach?.(position - cut);
  return {
    read(position: number, length: number): Buffer {
      if (position >= cut) return second.read(position - cut, length);
      if (position + length <= cut) return first.read(position, length);
      // Padded with line feeds, should the first be shorter than it was.
      const start = Buffer.alloc(cut - position, '\n');
      first.read(position, start.length).copy(start);
      return Buffer.concat([start, second.read(0, length - start.length)]);
    },
    reach: first.reach || second.reach ? reach : undefined,
    close(): void {
      first.close();
      second.close();
    },
  };
}
