import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../domain/errors.ts';

/** Reads one of the small text files in a Git folder, without its last line break. Undefined if there is none. */
export function readAdminFile(dir: string, name: string): string | undefined {
  try {
    return readFileSync(join(dir, name), 'utf8').replace(/[\r\n]+$/, '');
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(systemCode(error))) return undefined;
    throw error;
  }
}
