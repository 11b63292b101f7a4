import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BatonError } from '../domain/errors.ts';
import { ABSENT, type Versions } from '../domain/transfer/parcel.ts';
import { git, settingFlags } from './command.ts';
import { requireHash } from './hash.ts';
import { formatRawPaths } from './raw-path.ts';
import { storeEnv } from './store.ts';

const DURABLE = settingFlags(['core.fsync=objects', 'core.fsyncObjectFiles=true']);
const REMOVAL = `0 ${'0'.repeat(40)}`;

function sizeIn(header: string): number {
  const [hash, type, size] = header.split(' ');
  if (type === 'blob') return Number(size);
  throw new BatonError('damaged_state', `The snapshot store has lost the object ${hash}.`, 'Run `baton doctor`.');
}

async function catFile(storeDir: string, flag: string, hashes: readonly string[]): Promise<Buffer> {
  const input = hashes.map((hash) => `${requireHash(hash)}\n`).join('');
  return (await git(['cat-file', flag, '--buffer'], { env: storeEnv(storeDir), input })).stdout;
}

export async function readBlobSizes(storeDir: string, hashes: readonly string[]): Promise<number[]> {
  return (await catFile(storeDir, '--batch-check', hashes)).toString().split('\n', hashes.length).map(sizeIn);
}

export async function readBlobs(storeDir: string, hashes: readonly string[]): Promise<Buffer[]> {
  const output = await catFile(storeDir, '--batch', hashes);
  let next = 0;
  return hashes.map(() => {
    const start = output.indexOf('\n', next) + 1;
    const end = start + sizeIn(output.toString('latin1', next, start - 1));
    next = end + 1;
    return output.subarray(start, end);
  });
}

export async function writeBlobs(storeDir: string, contents: readonly Buffer[]): Promise<void> {
  const input = Buffer.concat(contents.flatMap((content) => [Buffer.from(`blob\ndata ${content.length}\n`), content]));
  await git([...DURABLE, 'fast-import', '--quiet'], { env: storeEnv(storeDir), input });
}

/** Stores a tree that differs from `tree` in these paths. Their blobs must be stored already. */
export async function overlayTree(storeDir: string, tree: string, versions: Versions): Promise<string> {
  const folder = mkdtempSync(join(storeDir, 'scratch', 'overlay-'));
  const env = { ...storeEnv(storeDir), GIT_INDEX_FILE: join(folder, 'index') };
  const edits = [...versions].map(([path, version]) => `${version === ABSENT ? REMOVAL : version}\t${path}`);
  try {
    await git(['read-tree', requireHash(tree)], { env });
    await git(['update-index', '-z', '--index-info'], { env, input: formatRawPaths(edits) });
    return (await git([...DURABLE, 'write-tree'], { env })).stdout.toString().trimEnd();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
