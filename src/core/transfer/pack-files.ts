import type { Checkpoint } from '../../domain/checkpoint.ts';
import {
  ABSENT,
  type LeftOut,
  MAX_CONTENT_BYTES,
  MAX_FILES,
  type ParcelFile,
  type Transfer,
  type Version,
} from '../../domain/transfer/parcel.ts';
import { findPathProblem, parentsOf } from '../../domain/transfer/paths.ts';
import { looksLikeSecret } from '../../domain/transfer/secret-files.ts';
import { readBlobSizes, readBlobs } from '../../git/blobs.ts';
import { type RawPath, toReadablePath } from '../../git/raw-path.ts';
import { blobOf, modeOf } from '../../git/versions.ts';
import type { Project } from '../project/project.ts';
import { isExport } from './encode.ts';
import type { Comparison } from './uncommitted.ts';

export interface PackedFiles {
  files: ParcelFile[];
  leftOut: LeftOut[];
  /** Untracked files that look like secrets, and went in on request. */
  secrets: string[];
}

interface Candidate extends Pick<ParcelFile, 'path' | 'settled'> {
  version: Version;
}

/** The uncommitted paths, and those that an earlier parcel left in a state that no longer holds. */
function listCandidates({ snapshot, uncommitted }: Comparison, transfers: readonly Transfer[]): Candidate[] {
  const versionAt = (path: RawPath): Version => snapshot.get(path) ?? ABSENT;
  const outdated = transfers.flatMap(({ carried }) =>
    [...carried.keys()].filter((path) => carried.get(path) !== versionAt(path)),
  );
  const open = new Set(uncommitted);
  return [...new Set([...uncommitted, ...outdated])].map((path) => ({
    path,
    version: versionAt(path),
    settled: !open.has(path),
  }));
}

/** Smallest first, so that the limits cost as few files as they can. */
async function fitLimits(storeDir: string, candidates: Candidate[]): Promise<Set<Candidate>> {
  const stored = candidates.filter(({ version }) => version !== ABSENT);
  const sizes = await readBlobSizes(
    storeDir,
    stored.map(({ version }) => blobOf(version)),
  );
  const sizeOf = new Map(stored.map((candidate, at) => [candidate, sizes[at] ?? 0]));
  const fitting = new Set<Candidate>();
  let total = 0;
  for (const candidate of candidates.toSorted((a, b) => (sizeOf.get(a) ?? 0) - (sizeOf.get(b) ?? 0))) {
    total += sizeOf.get(candidate) ?? 0;
    if (total <= MAX_CONTENT_BYTES && fitting.size < MAX_FILES) fitting.add(candidate);
  }
  return fitting;
}

async function loadFiles(storeDir: string, candidates: Candidate[]): Promise<ParcelFile[]> {
  const hashes = candidates.flatMap(({ version }) => (version === ABSENT ? [] : blobOf(version)));
  const contents = (await readBlobs(storeDir, hashes)).values();
  return candidates.map(({ path, settled, version }) => ({
    path,
    settled,
    mode: modeOf(version),
    content: version === ABSENT ? Buffer.alloc(0) : (contents.next().value as Buffer),
  }));
}

export async function packFiles(
  { storeDir }: Project,
  { skipped }: Checkpoint,
  comparison: Comparison,
  options: { transfers: readonly Transfer[]; includeSecrets: boolean },
): Promise<PackedFiles> {
  const packed: PackedFiles = { files: [], leftOut: [...skipped], secrets: [] };
  const leaveOut = (path: RawPath, reason: LeftOut['reason']): void =>
    void packed.leftOut.push({ path: toReadablePath(path), reason });
  // What a snapshot skipped is missing from it, and must not travel as a deletion.
  const unknown = new Set(skipped.map(({ path }) => path));
  const candidates = listCandidates(comparison, options.transfers)
    .filter(({ path }) => ![path, ...parentsOf(path)].some((part) => unknown.has(toReadablePath(part))))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const fitting = await fitLimits(storeDir, candidates);
  for (const candidate of candidates) if (!fitting.has(candidate)) leaveOut(candidate.path, 'past the size limit');

  for (const file of await loadFiles(
    storeDir,
    candidates.filter((candidate) => fitting.has(candidate)),
  )) {
    const { path, mode, content } = file;
    const isUntracked = mode !== 'deleted' && mode !== 'link' && !comparison.committed.has(path);
    const isSecret = isUntracked && looksLikeSecret(path, content);
    if (findPathProblem(path)) leaveOut(path, 'unsupported');
    else if (isUntracked && isExport(content)) leaveOut(path, 'a baton export');
    else if (isSecret && !options.includeSecrets) leaveOut(path, 'looks like a secret');
    else {
      packed.files.push(file);
      if (isSecret) packed.secrets.push(toReadablePath(path));
    }
  }
  return packed;
}
