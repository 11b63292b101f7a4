import { splitRecords } from './command.ts';

/** A path relative to the worktree's root, with one character for each byte, so that it need not be UTF-8. */
export type RawPath = string;

export function parseRawPaths(output: Buffer): RawPath[] {
  return splitRecords(output.toString('latin1'));
}

export function formatRawPaths(paths: readonly RawPath[]): Buffer {
  return Buffer.from(paths.map((path) => `${path}\0`).join(''), 'latin1');
}

export function toRawPath(path: string): RawPath {
  return Buffer.from(path).toString('latin1');
}

export function toReadablePath(path: RawPath): string {
  return Buffer.from(path, 'latin1').toString();
}
