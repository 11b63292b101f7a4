import type { Location } from '../../domain/location.ts';
import { type Conflict, findSharedTransfer, isSuperseded, judgeFile } from '../../domain/transfer/merge-files.ts';
import { ABSENT, type Parcel, type ParcelFile, type Transfer, type Version } from '../../domain/transfer/parcel.ts';
import { parentsOf } from '../../domain/transfer/paths.ts';
import type { RawPath } from '../../git/raw-path.ts';
import { openDisk, readCommitVersions, readUncommittedPaths, UNSTORABLE, versionOf } from '../../git/versions.ts';

export interface FileWrite extends ParcelFile {
  replaces: Version;
  conflict: Conflict | null;
}

export interface FilePlan {
  writes: FileWrite[];
  /** Changed here since the parcel's version of them arrived or left. */
  kept: RawPath[];
  /** Something is in the way that no checkpoint could bring back. */
  blocked: RawPath[];
}

/** What a path holds in this clone. */
interface Local {
  ours: Version;
  own: Conflict | null;
  /** Ignored, too large, unreadable or a nested repository. */
  irreplaceable: boolean;
}

const DELETION = { mode: 'deleted', content: Buffer.alloc(0), settled: false } as const;

async function openClone(
  location: Location,
  base: string | null,
  head: string | null,
): Promise<{ localAt(path: RawPath): Local; displacedBy(path: RawPath): RawPath[] }> {
  const [atHead, atBase, uncommitted] = await Promise.all([
    readCommitVersions(location, head),
    base === head ? undefined : readCommitVersions(location, base),
    location.git && readUncommittedPaths(location),
  ]);
  const disk = openDisk(location.root);
  return {
    localAt(path) {
      const ours = disk.versionAt(path);
      const untracked = ours !== ABSENT && !atHead.has(path);
      const irreplaceable = ours === UNSTORABLE || (untracked && uncommitted?.has(path) === false);
      if (untracked || uncommitted?.has(path)) return { ours, irreplaceable, own: 'uncommitted' };
      return { ours, irreplaceable, own: atBase && atBase.get(path) !== atHead.get(path) ? 'committed' : null };
    },
    // A file displaces a folder of its name, and a file or link that stands where its own folder must.
    displacedBy: (path) =>
      [...parentsOf(path), ...disk.filesUnder(path)].filter((other) => disk.versionAt(other) !== ABSENT),
  };
}

/** Decides path by path, so files that the parcel does not name stay as they are on any commit. Stores nothing. */
export async function planFiles(
  location: Location,
  parcel: Parcel,
  here: { head: string | null; transfers: readonly Transfer[] },
): Promise<FilePlan> {
  const plan: FilePlan = { writes: [], kept: [], blocked: [] };
  if (parcel.files.length === 0 || isSuperseded(parcel, here.transfers)) return plan;
  const shared = findSharedTransfer(parcel, here.transfers);
  const { localAt, displacedBy } = await openClone(location, parcel.base.head, here.head);
  const writes = new Map<RawPath, FileWrite>();

  for (const file of parcel.files) {
    const { path, mode, settled } = file;
    const local = localAt(path);
    const verdict = judgeFile(path, { ...local, theirs: versionOf(file), settled }, shared);
    if (verdict === 'keep') plan.kept.push(path);
    if (verdict === 'keep' || verdict === 'same') continue;
    const displaced = (mode === 'deleted' ? [] : displacedBy(path)).map((other) => ({ other, ...localAt(other) }));
    if ([local, ...displaced].some(({ irreplaceable }) => irreplaceable)) {
      plan.blocked.push(path);
      continue;
    }
    writes.set(path, { ...file, replaces: local.ours, conflict: verdict === 'write' ? null : verdict });
    // Where the parcel itself deletes one of these, the verdict on that deletion takes this one's place.
    for (const { other, ours, own } of displaced.filter(({ other }) => !writes.has(other))) {
      writes.set(other, { ...DELETION, path: other, replaces: ours, conflict: own ?? 'committed' });
    }
  }
  return { ...plan, writes: [...writes.values()] };
}
