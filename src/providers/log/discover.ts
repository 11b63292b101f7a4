import { realpathSync, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { systemCode } from '../../domain/errors.ts';
import type { NativeConversation } from '../../domain/log/events.ts';
import { sliceWhole } from '../../domain/text.ts';
import type { ConversationQuery } from '../provider.ts';
import { type LogFile, openLog, withLog } from './file.ts';
import { type LogRecord, parseRecord, timeOf } from './record.ts';

export interface LogName {
  nativeId: string;
  logPath: string;
}

export interface Origin {
  cwd: string;
  startedAt: string | null;
}

/** How to tell what a provider's log is from its two ends. */
export interface Catalog {
  provider: string;
  /** Nothing for a log that is not a conversation of the user's. */
  readOrigin(file: LogFile, name: LogName): Promise<Origin | undefined>;
  readFirstRequest(logPath: string, file: LogFile): Promise<string | undefined>;
  /** Whether the record shows work, as opposed to the conversation being opened or left. */
  isActivity(record: LogRecord): boolean;
  /** Where a record has its time, if not in `timestamp`. */
  timeField?: string;
}

const LONGEST_REQUEST = 1_000_000;
const TAIL_BYTES = [4096, 65_536, 2_097_152];

/** Opens logs from the last written back, until none of the rest can be among the latest. */
export async function discover(
  catalog: Catalog,
  names: LogName[],
  root: string,
  { limit = Number.POSITIVE_INFINITY, updatedAfter, nativeId, accept, onUnplaced }: ConversationQuery,
): Promise<NativeConversation[]> {
  const isInside = nativeId === undefined ? insideTest(root) : () => true;
  const after = updatedAfter ? Date.parse(updatedAfter) : Number.NEGATIVE_INFINITY;
  const logs = names
    .filter((name) => name.nativeId.startsWith(nativeId ?? ''))
    .flatMap((name) => {
      const stats = statSync(name.logPath, { throwIfNoEntry: false });
      return stats?.isFile() && stats.mtimeMs > after ? [{ name, size: stats.size, writtenAt: stats.mtimeMs }] : [];
    })
    .sort((one, other) => other.writtenAt - one.writtenAt);

  const found: NativeConversation[] = [];
  for (const { name, size, writtenAt } of logs) {
    // A log's last activity is never later than its last write.
    const toBeat = found.length < limit ? after : Date.parse(found.at(-1)?.updatedAt ?? '');
    if (!(writtenAt > toBeat)) break;
    const conversation = await peek(name.logPath, async (file) => {
      // The tail of a compressed log is out of cheap reach.
      const activeAt = file.reach ? null : readLastActivity(catalog, file, size);
      const updatedAt = activeAt ?? new Date(writtenAt).toISOString();
      if (Date.parse(updatedAt) <= toBeat) return undefined;
      const origin = await catalog.readOrigin(file, name);
      if (!origin) onUnplaced?.(name);
      if (!origin || !isInside(origin.cwd) || accept?.(origin.cwd, name.nativeId) === false) return undefined;
      const request = await catalog.readFirstRequest(name.logPath, file);
      if (!request) return void onUnplaced?.(name);
      const firstRequest = boundRequest(request);
      const startedAt = origin.startedAt ?? updatedAt;
      return { provider: catalog.provider, ...name, cwd: origin.cwd, startedAt, updatedAt, firstRequest };
    });
    if (!conversation) continue;
    found.splice(found.findLastIndex((other) => other.updatedAt >= conversation.updatedAt) + 1, 0, conversation);
    if (found.length > limit) found.pop();
  }
  return found;
}

export function boundRequest(request: string): string {
  return request.length > LONGEST_REQUEST ? sliceWhole(request, LONGEST_REQUEST) : request;
}

/** Whether logs that share one working folder are inside, as the first that names it tells. */
export async function leadsInside(
  catalog: Catalog,
  logs: LogName[],
  isInside: (folder: string) => boolean,
): Promise<boolean> {
  for (const log of logs) {
    const origin = await peek(log.logPath, (file) => catalog.readOrigin(file, log));
    if (origin) return isInside(origin.cwd);
  }
  return false;
}

/** One log that was just deleted, or is another user's, must not hide the others. */
export async function peek<Result>(path: string, use: (file: LogFile) => Promise<Result>): Promise<Result | undefined> {
  try {
    return await withLog(openLog(path), use);
  } catch (error) {
    if (['ENOENT', 'EACCES', 'EISDIR'].includes(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** Tells whether a folder is `root` or below it, under any of their names. */
export function insideTest(root: string): (folder: string) => boolean {
  const prefixes = spellings(root).map((path) => (path.endsWith(sep) ? path : path + sep));
  const isBelow = (path: string): boolean => prefixes.some((prefix) => (path + sep).startsWith(prefix));
  const answers = new Map<string, boolean>();
  return (folder) => answers.get(folder) ?? answers.set(folder, spellings(folder).some(isBelow)).get(folder) === true;
}

/** A folder as it was named and, while it exists, without symbolic links. */
export function spellings(folder: string): string[] {
  try {
    return [resolve(folder), realpathSync.native(folder)];
  } catch {
    return [resolve(folder)];
  }
}

function readLastActivity(catalog: Catalog, file: LogFile, size: number): string | null {
  const { timeField = 'timestamp' } = catalog;
  for (const length of TAIL_BYTES) {
    const bytes = file.read(Math.max(0, size - length), Math.min(size, length));
    for (let end = bytes.length; end > 0; ) {
      const start = bytes.lastIndexOf(0x0a, end - 1) + 1;
      if (start === 0 && length < size) break;
      const json = bytes.toString('utf8', start, end);
      const record = json.includes(`"${timeField}"`) ? parseRecord(json) : undefined;
      if (record && catalog.isActivity(record)) return timeOf({ timestamp: record[timeField] });
      end = start - 1;
    }
    if (length >= size) break;
  }
  return null;
}
