import { BatonError } from '../domain/errors.ts';
import { readBlobSizes, readBlobs } from './blobs.ts';
import { type RawPath, toReadablePath } from './raw-path.ts';
import { hashBlob } from './versions.ts';

const BATCH_BYTES = 32 * 1024 * 1024;

function damaged(what: string, cause?: unknown): BatonError {
  const hint = 'Run `baton doctor`. Another checkpoint, or other paths of this one, may still be whole.';
  return new BatonError('damaged_state', `The snapshot store is damaged: ${what}.`, hint, { cause });
}

/** Yields the files with their content, in batches of bounded size. Git does not check what it reads, so this does. */
export async function* readVerified<File extends { path: RawPath; hash: string }>(
  storeDir: string,
  files: readonly File[],
): AsyncGenerator<[File, Buffer][]> {
  if (files.length === 0) return;
  const unreadable = (error: unknown): never => {
    throw error instanceof BatonError && error.code === 'git_failed' ? damaged('a file cannot be read', error) : error;
  };
  const hashes = files.map(({ hash }) => hash);
  const sizes = await readBlobSizes(storeDir, hashes).catch(unreadable);
  for (let start = 0, end = 0; start < files.length; start = end) {
    for (let bytes = 0; end < files.length && bytes < BATCH_BYTES; end++) bytes += sizes[end] ?? 0;
    const contents = await readBlobs(storeDir, hashes.slice(start, end)).catch(unreadable);
    yield files.slice(start, end).map((file, index) => {
      const content = contents[index] as Buffer;
      if (hashBlob(content) !== file.hash) throw damaged(`its copy of ${toReadablePath(file.path)} is wrong`);
      return [file, content];
    });
  }
}
