import type { Checkpoint } from '../../domain/checkpoint.ts';
import { ABSENT, type Version, type Versions } from '../../domain/transfer/parcel.ts';
import { readBlobs } from '../../git/blobs.ts';
import type { RawPath } from '../../git/raw-path.ts';
import {
  blobOf,
  hashBlob,
  modeOf,
  readCommitVersions,
  readSnapshotVersions,
  readSparsePaths,
  readUncommittedPaths,
} from '../../git/versions.ts';
import type { Project } from '../project/project.ts';

const BLOBS_AT_ONCE = 500;
const SHA1_LENGTH = 40;

export interface Comparison {
  committed: Versions;
  snapshot: Versions;
  uncommitted: RawPath[];
}

function isCheckoutOf(version: Version, content: Buffer): boolean {
  const blob = blobOf(version);
  const normalised = Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
  return [content, normalised].some((bytes) => hashBlob(bytes, blob.length > SHA1_LENGTH ? 'sha256' : 'sha1') === blob);
}

/** Git cannot be asked about files that have left the disk, so converted line endings are told apart here. */
async function findConverted(project: Project, { committed, snapshot, uncommitted }: Comparison): Promise<RawPath[]> {
  const edits = uncommitted.flatMap((path) => {
    const [before, after] = [committed.get(path), snapshot.get(path)];
    return before && after && modeOf(before) === modeOf(after) ? { path, before, blob: blobOf(after) } : [];
  });
  const converted: RawPath[] = [];
  for (let start = 0; start < edits.length; start += BLOBS_AT_ONCE) {
    const batch = edits.slice(start, start + BLOBS_AT_ONCE);
    const contents = await readBlobs(
      project.storeDir,
      batch.map(({ blob }) => blob),
    );
    converted.push(
      ...batch.filter(({ before }, at) => isCheckoutOf(before, contents[at] as Buffer)).map(({ path }) => path),
    );
  }
  return converted;
}

/** Where a checkpoint's snapshot differs from its HEAD. `isLive` says that the worktree is still as it was then. */
export async function compareWithHead(project: Project, checkpoint: Checkpoint, isLive: boolean): Promise<Comparison> {
  const { location } = project;
  const [committed, snapshot, live] = await Promise.all([
    readCommitVersions(location, checkpoint.head),
    readSnapshotVersions(project.storeDir, checkpoint.tree),
    isLive && checkpoint.head ? readUncommittedPaths(location) : undefined,
  ]);
  const differing = [...(live ?? new Set([...committed.keys(), ...snapshot.keys()]))].filter(
    (path) => (committed.get(path) ?? ABSENT) !== (snapshot.get(path) ?? ABSENT),
  );
  const comparison = { committed, snapshot, uncommitted: differing };
  if (live || !checkpoint.head) return comparison;
  const [converted, sparse] = await Promise.all([findConverted(project, comparison), readSparsePaths(location)]);
  const unchanged = new Set([...converted, ...sparse]);
  return { committed, snapshot, uncommitted: differing.filter((path) => !unchanged.has(path)) };
}
