import * as z from 'zod';
import { BatonError } from '../../domain/errors.ts';
import { clip } from '../../domain/text.ts';
import {
  badExport,
  MAX_CONTENT_BYTES,
  MAX_ENTRIES,
  MAX_FILES,
  MAX_PARCEL_BYTES,
  MEGABYTE,
  type Parcel,
  type ParcelEntry,
  type ParcelFile,
} from '../../domain/transfer/parcel.ts';
import { requireSafePaths } from '../../domain/transfer/paths.ts';
import { MAX_FILE_BYTES } from '../../git/inspect-path.ts';
import { checksumOf, FORMAT, FORMAT_VERSION } from './encode.ts';
import { type ExportRecord, RECORD } from './records.ts';

/** These two bound what parsing can cost, and leave room for all that the other limits allow. */
const MAX_LINES = 300_000;
const MAX_LINE_LENGTH = 4_000_000;
/** Of all lines but file content. Looking for secrets costs far more than parsing. */
const MAX_TEXT_LENGTH = 32_000_000;

const HEADER = z.object({ format: z.literal(FORMAT), version: z.int().positive() });
const TRAILER = z.object({ sha256: z.string() });

type Fields<Type> = Omit<Extract<ExportRecord, { type: Type }>, 'type'>;

function pastLimit(what: string): BatonError {
  return badExport(`is past a limit: it holds ${what}`, 'Commit and push large work, and export the rest.');
}

export function requireParcelSize(bytes: number): void {
  if (bytes > MAX_PARCEL_BYTES) throw pastLimit(`over ${MAX_PARCEL_BYTES / MEGABYTE} MB`);
}

function parseLine(line = ''): unknown {
  try {
    return line.length > MAX_LINE_LENGTH ? undefined : JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** The lines between the header and the checksum, once both are found right. */
function openEnvelope(bytes: Buffer): string[] {
  requireParcelSize(bytes.length);
  const lines = new TextDecoder()
    .decode(bytes)
    .trimEnd()
    .split(/\r?\n/, MAX_LINES + 1);
  const version = HEADER.safeParse(parseLine(lines[0])).data?.version;
  if (version === undefined) {
    const hint = 'Give the file as `baton export` wrote it: UTF-8 text, not compressed.';
    throw new BatonError('bad_export', 'This is not a baton export.', hint);
  }
  if (version > FORMAT_VERSION) {
    throw badExport(`has format version ${version}, and this baton reads up to ${FORMAT_VERSION}`, 'Upgrade baton.');
  }
  if (lines.length > MAX_LINES) throw pastLimit(`over ${MAX_LINES} lines`);
  const checksum = TRAILER.safeParse(parseLine(lines.pop())).data?.sha256;
  if (checksum === undefined) throw badExport('is cut short: it does not end with its checksum');
  if (checksum !== checksumOf(lines)) throw badExport('does not match its checksum: it was damaged or edited');
  return lines.slice(1);
}

function parseRecord(line: string, index: number): ExportRecord {
  if (line.length > MAX_LINE_LENGTH) throw pastLimit(`a line of over ${MAX_LINE_LENGTH} characters`);
  const value = parseLine(line);
  if (value === undefined) throw badExport(`is refused at line ${index + 2}, which is not JSON`);
  const parsed = RECORD.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  const field = path.length > 0 ? `\`${path.join('.')}\` ` : '';
  const hint = 'Export the task again, with the same version of baton on both machines.';
  throw badExport(`is refused at line ${index + 2}: ${field}${clip(message, 200)}`, hint);
}

function parseRecords(lines: string[]): ExportRecord[] {
  let textLength = 0;
  return lines.map((line, index) => {
    const record = parseRecord(line, index);
    if (record.type !== 'data') textLength += line.length;
    if (textLength > MAX_TEXT_LENGTH) throw pastLimit(`over ${MAX_TEXT_LENGTH} characters of journal and paths`);
    return record;
  });
}

function fieldsOf<Type extends ExportRecord['type']>(records: ExportRecord[], wanted: Type): Fields<Type>[] {
  return records
    .filter((record): record is Extract<ExportRecord, { type: Type }> => record.type === wanted)
    .map(({ type: _, ...fields }) => fields);
}

function only<Type extends ExportRecord['type']>(records: ExportRecord[], type: Type): Fields<Type> {
  const [first, second] = fieldsOf(records, type);
  if (first && !second) return first;
  throw badExport(`must hold one \`${type}\` record`);
}

function readEntries(records: ExportRecord[]): ParcelEntry[] {
  const entries = fieldsOf(records, 'entry');
  if (entries.length > MAX_ENTRIES) throw pastLimit(`over ${MAX_ENTRIES} entries`);
  const earlier = new Set<string | null>([null]);
  for (const { uid, closes } of entries) {
    if (earlier.has(uid)) throw badExport(`holds the entry ${uid} twice`);
    if (!earlier.has(closes)) throw badExport(`holds an entry, ${uid}, that closes no earlier one`);
    earlier.add(uid);
  }
  return entries;
}

function readFiles(records: ExportRecord[]): ParcelFile[] {
  const files: (Fields<'file'> & { chunks: Buffer[] })[] = [];
  let total = 0;
  for (const record of records) {
    if (record.type === 'file') files.push({ ...record, chunks: [] });
    if (record.type !== 'data') continue;
    const file = files.at(-1);
    const chunk = Buffer.from(record.base64, 'base64');
    if (!file || file.mode === 'deleted') throw badExport('holds data that belongs to no file');
    if (chunk.toString('base64') !== record.base64) throw badExport('holds data that is not base64');
    total += chunk.length;
    if (total > MAX_CONTENT_BYTES) throw pastLimit(`over ${MAX_CONTENT_BYTES / MEGABYTE} MB of files`);
    file.chunks.push(chunk);
  }
  if (files.length > MAX_FILES) throw pastLimit(`over ${MAX_FILES} files`);
  return files.map(({ path: encoded, mode, settled, chunks }) => {
    const content = Buffer.concat(chunks);
    if (content.length > MAX_FILE_BYTES) throw pastLimit(`a file of over ${MAX_FILE_BYTES / MEGABYTE} MB`);
    const path = encoded.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
    return { path, mode, settled, content };
  });
}

/** Trusts nothing in the bytes: what it returns is safe to store and to write into a worktree. */
export function decodeParcel(bytes: Buffer): Parcel {
  const records = parseRecords(openEnvelope(bytes));
  const files = readFiles(records);
  requireSafePaths(files);
  return {
    ...only(records, 'parcel'),
    task: only(records, 'task'),
    entries: readEntries(records),
    files,
    leftOut: fieldsOf(records, 'left-out'),
  };
}
