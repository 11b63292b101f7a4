import type { ChangeKind, Diff, FileChange } from '../domain/repo.ts';
import { splitRecords } from './command.ts';

/** Room for 20,000 lines of 400 bytes. */
export const MAX_DIFF_BYTES = 8 * 1024 * 1024;

/** A plain unified diff, whatever the user's settings say. */
export const PATCH_FLAGS = [
  '--patch',
  '--find-renames',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--src-prefix=a/',
  '--dst-prefix=b/',
];

export const CHANGE_FLAGS = ['-r', '-z', '--name-status', '--find-renames'];

const KINDS: Record<string, ChangeKind> = { A: 'added', D: 'deleted' };

/** Parses what `diff-tree` prints with CHANGE_FLAGS. */
export function parseChanges(output: string): FileChange[] {
  const records = splitRecords(output).values();
  const next = (): string => records.next().value ?? '';
  const changes: FileChange[] = [];
  for (const state of records) {
    if (state.startsWith('R')) changes.push({ kind: 'renamed', from: next(), path: next() });
    else changes.push({ kind: KINDS[state] ?? 'modified', path: next() });
  }
  return changes;
}

/** A diff that was cut off ends at its last whole line. */
export function toDiff(output: Buffer, truncated: boolean): Diff {
  const end = truncated ? output.lastIndexOf('\n', MAX_DIFF_BYTES - 1) + 1 : output.length;
  return { text: output.toString('utf8', 0, end), truncated };
}
