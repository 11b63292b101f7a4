import { createHash } from 'node:crypto';
import type { Parcel, ParcelFile } from '../../domain/transfer/parcel.ts';
import type { ExportRecord } from './records.ts';

export const FORMAT = 'baton-export';
export const FORMAT_VERSION = 1;

const CHUNK_BYTES = 48 * 1024;

/** Line ends do not count, so a copy that converted them still passes. */
export function checksumOf(lines: readonly string[]): string {
  const hash = createHash('sha256');
  for (const line of lines) hash.update(line).update('\n');
  return hash.digest('hex');
}

export function isExport(content: Buffer): boolean {
  return content.toString('latin1', 0, 64).startsWith(`{"format":"${FORMAT}",`);
}

function fileRecords({ path, mode, settled, content }: ParcelFile): ExportRecord[] {
  const encoded = path.replace(/[^ -$&-~]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);
  const records: ExportRecord[] = [{ type: 'file', path: encoded, mode, settled }];
  for (let start = 0; start < content.length; start += CHUNK_BYTES) {
    records.push({ type: 'data', base64: content.toString('base64', start, start + CHUNK_BYTES) });
  }
  return records;
}

export function encodeParcel({ uid, follows, base, task, entries, files, leftOut }: Parcel): Buffer {
  const records: ExportRecord[] = [
    { type: 'parcel', uid, follows, base },
    { type: 'task', ...task },
    ...entries.map((entry) => ({ type: 'entry' as const, ...entry })),
    ...leftOut.map((item) => ({ type: 'left-out' as const, ...item })),
    ...files.flatMap(fileRecords),
  ];
  const lines = [{ format: FORMAT, version: FORMAT_VERSION }, ...records].map((record) => JSON.stringify(record));
  return Buffer.from(`${lines.join('\n')}\n${JSON.stringify({ sha256: checksumOf(lines) })}\n`);
}
