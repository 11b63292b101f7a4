import { closeSync, openSync, readSync } from 'node:fs';
import { type LogRecord, parseRecord } from './record.ts';

/** A log's bytes, however they are stored. */
export interface LogFile {
  /** Fewer bytes at the end. They are valid until the next read. */
  read(position: number, length: number): Buffer;
  /** Where getting to a position takes long, does so without holding the event loop. */
  reach?(position: number): Promise<void>;
  close(): void;
}

/** Where one record lies in a log. */
export interface Span {
  offset: number;
  length: number;
}

const READ_AHEAD = 256 * 1024;
/** A longer line is passed over, since parsing takes several times its size in memory. */
const LONGEST_RECORD = 64 * 1024 * 1024;

export async function openLog(path: string): Promise<LogFile> {
  const file = openPlain(path);
  return path.endsWith('.zst') ? (await import('./compressed.ts')).decompress(file) : file;
}

export async function withLog<Result>(
  opening: Promise<LogFile>,
  use: (file: LogFile) => Promise<Result>,
): Promise<Result> {
  const file = await opening;
  try {
    return await use(file);
  } finally {
    file.close();
  }
}

export function readRecord(file: LogFile, { offset, length }: Span): LogRecord | undefined {
  return length > LONGEST_RECORD ? undefined : parseRecord(file.read(offset, length).toString());
}

/** Looks through a record of any length for an ASCII `word`, without decoding it. */
export function recordHolds(file: LogFile, { offset, length }: Span, word: string): boolean {
  for (let done = 0; done < length; done += READ_AHEAD - word.length) {
    if (file.read(offset + done, Math.min(READ_AHEAD, length - done)).includes(word)) return true;
  }
  return false;
}

/** Reads are synchronous: from the page cache, one takes less time than a trip through the thread pool. */
function openPlain(path: string): LogFile {
  const descriptor = openSync(path, 'r');
  const block = Buffer.allocUnsafeSlow(READ_AHEAD);
  let start = 0;
  let end = -1;
  return {
    read(position: number, length: number): Buffer {
      if (length > READ_AHEAD) {
        const bytes = Buffer.allocUnsafeSlow(length);
        return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
      }
      if (position < start || position + length > end) {
        const inSequence = position >= start && position <= end;
        end = position + readSync(descriptor, block, 0, inSequence ? READ_AHEAD : length, position);
        start = position;
      }
      return block.subarray(position - start, Math.min(position + length, end) - start);
    },
    close: () => closeSync(descriptor),
  };
}
