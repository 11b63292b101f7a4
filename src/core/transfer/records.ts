import * as z from 'zod';
import type { EntryKind } from '../../domain/journal.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import { clip, printable } from '../../domain/text.ts';
import { FILE_MODES, LEFT_OUT_REASONS, MAX_FOLLOWS } from '../../domain/transfer/parcel.ts';
import { MAX_ENTRY_LENGTH, MAX_OBJECTIVE_LENGTH, MAX_TITLE_LENGTH } from '../input.ts';

export const MAX_ROOTS = 1000;
export const MAX_NAME_LENGTH = 4000;

/** No kind stands for a check, so nothing in a file can pass for verified. A new kind fails to compile until it is here. */
const ENTRY_KINDS: { [Kind in EntryKind]: Kind } = {
  requirement: 'requirement',
  constraint: 'constraint',
  step: 'step',
  work: 'work',
  decision: 'decision',
  rejected: 'rejected',
  issue: 'issue',
  file: 'file',
  note: 'note',
  test: 'test',
  done: 'done',
  resolved: 'resolved',
  restore: 'restore',
  revision: 'revision',
};

/** A revision holds an earlier objective. */
export function maxTextLength(kind: EntryKind): number {
  return kind === 'revision' ? MAX_OBJECTIVE_LENGTH : MAX_ENTRY_LENGTH;
}

/** Stored text in the form that `text` accepts. */
export function toExportText(stored: string, maxLength: number): string {
  return clip(maskSecrets(printable(stored)), maxLength);
}

function text(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength, { error: `is longer than ${maxLength} characters`, abort: true })
    .refine((value) => printable(value) === value, { error: 'holds an escape or control code', abort: true })
    .refine((value) => maskSecrets(value) === value, 'holds an unmasked secret');
}

const uid = z.string().regex(/^[0-9a-f]{32}$/, 'is not an id');
const commit = z.string().regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/, 'is not a commit hash');
const time = z.iso.datetime('is not a time');
const branch = text(MAX_NAME_LENGTH).nullable();

export const RECORD = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('parcel'),
    uid,
    follows: z.array(uid).max(MAX_FOLLOWS),
    base: z.strictObject({ head: commit.nullable(), branch, roots: z.array(commit).max(MAX_ROOTS) }),
  }),
  z.strictObject({
    type: z.literal('task'),
    uid,
    title: text(MAX_TITLE_LENGTH).regex(/^[^\n]+$/, 'is not one line'),
    objective: text(MAX_OBJECTIVE_LENGTH),
    doneWhen: text(MAX_ENTRY_LENGTH).nullable(),
    ticket: text(MAX_TITLE_LENGTH).nullable(),
    baseCommit: commit.nullable(),
    branch,
    createdAt: time,
  }),
  z
    .strictObject({
      type: z.literal('entry'),
      uid,
      kind: z.enum(ENTRY_KINDS, 'is not a kind of entry that this baton knows'),
      text: text(MAX_OBJECTIVE_LENGTH),
      reason: text(MAX_ENTRY_LENGTH).nullable(),
      closes: uid.nullable(),
      author: text(64).regex(/^\w[\w.-]*$/, 'is not a name'),
      createdAt: time,
    })
    .refine((entry) => entry.text.length <= maxTextLength(entry.kind), {
      path: ['text'],
      error: `is longer than ${MAX_ENTRY_LENGTH} characters`,
    }),
  z.strictObject({
    type: z.literal('file'),
    path: z.string().regex(/^[ -~]*$/, 'holds a character that is not percent-encoded'),
    mode: z.enum(FILE_MODES, 'is not a mode'),
    settled: z.boolean(),
  }),
  z.strictObject({ type: z.literal('data'), base64: z.string() }),
  z.strictObject({ type: z.literal('left-out'), path: text(MAX_NAME_LENGTH), reason: z.enum(LEFT_OUT_REASONS) }),
]);

export type ExportRecord = z.output<typeof RECORD>;
