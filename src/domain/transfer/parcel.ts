import { BatonError } from '../errors.ts';
import type { Entry } from '../journal.ts';
import type { Task } from '../task.ts';

export const FILE_MODES = ['file', 'executable', 'link', 'deleted'] as const;
export type FileMode = (typeof FILE_MODES)[number];

/** What is at a path: a Git mode and a blob's hash, as in `100644 e69de29…`, or `ABSENT`. */
export type Version = string;
export const ABSENT: Version = 'absent';

/** By path. Paths in this folder have one character for each byte, so that they need not be UTF-8. */
export type Versions = Map<string, Version>;

export interface ParcelFile {
  path: string;
  mode: FileMode;
  /** A link's is its target. */
  content: Buffer;
  /** No longer uncommitted: it travels only to replace what an earlier export carried. */
  settled: boolean;
}

export interface ParcelTask extends Omit<Task, 'id' | 'status' | 'updatedAt'> {
  uid: string;
}

export interface ParcelEntry extends Pick<Entry, 'kind' | 'text' | 'reason' | 'author' | 'createdAt'> {
  uid: string;
  /** The uid of the earlier entry that it closes. */
  closes: string | null;
}

/** What the files rest on. */
export interface Base {
  head: string | null;
  branch: string | null;
  /** The first commits of HEAD's history, which tell one repository from another. Empty when they are unknown. */
  roots: string[];
}

export const LEFT_OUT_REASONS = [
  'too large',
  'unreadable',
  'nested repository',
  'unsupported',
  'looks like a secret',
  'a baton export',
  'past the size limit',
] as const;

export interface LeftOut {
  /** As text, for showing. */
  path: string;
  reason: (typeof LEFT_OUT_REASONS)[number];
}

/** What an export file holds. */
export interface Parcel {
  uid: string;
  /** The task's earlier parcels that its writer had made or taken in. */
  follows: string[];
  base: Base;
  task: ParcelTask;
  entries: ParcelEntry[];
  files: ParcelFile[];
  leftOut: LeftOut[];
}

/** The record that a parcel left this project or came into it. */
export interface Transfer extends Pick<Parcel, 'uid' | 'follows'> {
  direction: 'export' | 'import';
  carried: Versions;
  /** What an import wrote over. Finding it in place again means that the import was undone. */
  replaced: Versions;
}

export const MEGABYTE = 1024 * 1024;
export const MAX_PARCEL_BYTES = 200 * MEGABYTE;
export const MAX_CONTENT_BYTES = 100 * MEGABYTE;
export const MAX_FILES = 50_000;
export const MAX_ENTRIES = 100_000;
export const MAX_FOLLOWS = 1000;

export function badExport(problem: string, hint = 'Export the task again, and copy the file unchanged.'): BatonError {
  return new BatonError('bad_export', `The export ${problem}.`, `${hint} Nothing was changed.`);
}
