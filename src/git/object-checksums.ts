import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { systemCode } from '../domain/errors.ts';

const CHECKSUM_BYTES = 20;

/** A pack and its index both end with the hash of all that comes before. */
async function endsWithChecksum(path: string): Promise<boolean> {
  const hash = createHash('sha1');
  let tail = Buffer.alloc(0);
  for await (const chunk of createReadStream(path, { highWaterMark: 1024 * 1024 })) {
    const bytes = Buffer.concat([tail, chunk]);
    hash.update(bytes.subarray(0, -CHECKSUM_BYTES));
    tail = bytes.subarray(-CHECKSUM_BYTES);
  }
  return hash.digest().equals(tail);
}

async function isCorrupt(storeDir: string, name: string): Promise<boolean> {
  const path = join(storeDir, 'objects', name);
  try {
    if (name.startsWith('pack/')) return !(await endsWithChecksum(path));
    return (
      createHash('sha1')
        .update(inflateSync(readFileSync(path)))
        .digest('hex') !== name.replace('/', '')
    );
  } catch (error) {
    if (systemCode(error).startsWith('Z_')) return true;
    if (existsSync(path)) throw error;
    return false;
  }
}

/** Of the files below `objects/`, those that are there but are not what Git wrote. */
export async function findCorruptFiles(
  storeDir: string,
  names: readonly string[],
  onChecked?: (count: number) => void,
): Promise<string[]> {
  const corrupt: string[] = [];
  for (const [index, name] of names.entries()) {
    if (await isCorrupt(storeDir, name)) corrupt.push(name);
    onChecked?.(index + 1);
  }
  return corrupt;
}
