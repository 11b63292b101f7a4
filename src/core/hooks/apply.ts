import { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { writeFileSync } from 'atomically';
import { BatonError } from '../../domain/errors.ts';
import type { Created, FileEdit } from '../../providers/hook-setup.ts';
import { userStateDir } from '../../system/user-dirs.ts';

function createdPath(): string {
  return join(userStateDir(), 'hooks-created.json');
}

export function readCreated(): Created {
  try {
    return { ...JSON.parse(readFileSync(createdPath(), 'utf8')) };
  } catch {
    // Without it an uninstall leaves empty containers behind, which do no harm.
    return {};
  }
}

/** Each file is replaced whole or not at all, and keeps its mode and owner. */
export function applyEdits(edits: FileEdit[]): void {
  for (const { path, before, after, created } of edits) {
    const target = followLinks(path);
    if ((existsSync(target) ? readFileSync(target, 'utf8') : null) !== before) {
      throw new BatonError('write_failed', `${path} changed while baton was editing it.`, 'Try again.');
    }
    if (after === null) rmSync(target);
    else replaceFile(target, after);
    replaceFile(createdPath(), JSON.stringify({ ...readCreated(), [path]: created }));
  }
}

function replaceFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, text, existsSync(path) ? {} : { mode: 0o600 });
}

/** A dotfile that is a link stays one, even when the file that it points to does not exist yet. */
function followLinks(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolve(realpathSync(dirname(path)), readlinkSync(path)) : path;
}
