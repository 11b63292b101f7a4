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
  readUncommittedPaths,
  readUnwatchedPaths,
} from '../../git/versions.ts';
import type { Project } from '../project/project.ts';

const BLOBS_AT_ONCE = 500;
const SHA1_LENGTH = 40;

export interface Comparison {
  committed: Versions;
  snapshot: Versions;
  uncommitted: RawPath[];
  /** Those of them that `git status` does not show. */
  hidden: RawPath[];
}

function isCheckoutOf(version: Version, content: Buffer): boolean {
  const blob = blobOf(version);
  const normalised = Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
  return [content, normalised].some((bytes) => hashBlob(bytes, blob.length > SHA1_LENGTH ? 'sha256' : 'sha1') === blob);
}

/** Git cannot be asked about files that have left the disk, so converted line endings are told apart here. */
async function findConverted(
  project: Project,
  { committed, snapshot, uncommitted }: Omit<Comparison, 'hidden'>,
): Promise<RawPath[]> {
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
  const [committed, snapshot, live, unwatched] = await Promise.all([
    readCommitVersions(location, checkpoint.head),
    readSnapshotVersions(project.storeDir, checkpoint.tree),
    isLive && checkpoint.head ? readUncommittedPaths(location) : undefined,
    checkpoint.head ? readUnwatchedPaths(location) : new Map<RawPath, string>(),
  ]);
  const candidates = live ? [...live, ...unwatched.keys()] : [...committed.keys(), ...snapshot.keys()];
  const differing = [...new Set(candidates)].filter(
    (path) =>
      (committed.get(path) ?? ABSENT) !== (snapshot.get(path) ?? ABSENT) &&
      // A sparse checkout leaves files off the disk without deleting them.
      (snapshot.has(path) || unwatched.get(path) !== 'sparse' || live?.has(path)),
  );
  const unjudged = differing.filter((path) => !live?.has(path));
  const converted = new Set(await findConverted(project, { committed, snapshot, uncommitted: unjudged }));
  const uncommitted = differing.filter((path) => !converted.has(path));
  return { committed, snapshot, uncommitted, hidden: uncommitted.filter((path) => unwatched.has(path)) };
}
