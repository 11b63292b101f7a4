import { ABSENT, type Parcel, type Transfer, type Version } from './parcel.ts';

/** The clone's own work that writing a path would replace. */
export type Conflict = 'uncommitted' | 'committed';

export interface FileState {
  theirs: Version;
  settled: boolean;
  /** On disk now. */
  ours: Version;
  /** Null when Git holds the file as it is, and as the parcel's base commit does. */
  own: Conflict | null;
}

/** `keep` leaves a file that only this side has changed. */
export type Verdict = 'same' | 'keep' | 'write' | Conflict;

/** The latest transfer that both sides know of. Changes are measured from it, as from a merge base. */
export function findSharedTransfer(parcel: Parcel, transfers: readonly Transfer[]): Transfer | undefined {
  const known = new Set([parcel.uid, ...parcel.follows]);
  return transfers.find(({ uid }) => uid === parcel.uid) ?? transfers.findLast(({ uid }) => known.has(uid));
}

/** Whether a later parcel has come in already. */
export function isSuperseded(parcel: Parcel, transfers: readonly Transfer[]): boolean {
  return transfers.some(({ direction, follows }) => direction === 'import' && follows.includes(parcel.uid));
}

export function judgeFile(path: string, state: FileState, shared: Transfer | undefined): Verdict {
  const { theirs, ours, own, settled } = state;
  if (ours === theirs) return 'same';
  const agreed = shared?.replaced.get(path) === ours ? undefined : shared?.carried.get(path);
  if (settled) {
    if (ours !== agreed || (own !== 'uncommitted' && ours !== ABSENT)) return 'same';
    // The other side dropped work that began here, so this may be its last copy.
    return shared?.direction === 'export' && ours !== ABSENT ? 'uncommitted' : 'write';
  }
  if (own === null || ours === agreed) return 'write';
  return theirs === agreed ? 'keep' : own;
}
