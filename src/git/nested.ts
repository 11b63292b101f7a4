import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { NestedStates } from '../domain/check.ts';
import type { SkippedPath } from '../domain/checkpoint.ts';
import { gitEnv, READ_SETTINGS, settingFlags, tryGit } from './command.ts';
import { parseRawPaths, toReadablePath } from './raw-path.ts';
import { openDisk, UNSTORABLE } from './versions.ts';

const STATUS = ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=none'];

/** A hash of HEAD and of every uncommitted file's content. */
async function readState(root: string): Promise<string> {
  // Git must not take the outer repository for a broken inner one.
  const env = { ...gitEnv(), GIT_CEILING_DIRECTORIES: dirname(root) };
  const flags = ['-C', root, ...settingFlags(READ_SETTINGS)];
  const [head, status] = await Promise.all([
    tryGit([...flags, 'rev-parse', '--quiet', '--verify', 'HEAD'], { env }),
    tryGit([...flags, ...STATUS], { env }),
  ]);
  if (status.exitCode !== 0) return 'unreadable';
  const hash = createHash('sha256').update(head.stdout);
  const disk = openDisk(root);
  const paths = new Set(parseRawPaths(status.stdout).map((record) => record.slice(3).replace(/\/$/, '')));
  for (const path of [...paths].sort()) {
    const version = disk.versionAt(path);
    const inner = join(root, toReadablePath(path));
    const isNested = version === UNSTORABLE && existsSync(join(inner, '.git'));
    hash.update(`${path}\0${isNested ? await readState(inner) : version}\0`);
  }
  return hash.digest('hex');
}

/** The state of each nested repository that a snapshot skipped. With none, Git is not started. */
export async function readNestedStates(root: string, skipped: readonly SkippedPath[]): Promise<NestedStates> {
  const states: NestedStates = [];
  for (const { path, reason } of skipped) {
    if (reason === 'nested repository') states.push([path, await readState(join(root, path))]);
  }
  return states;
}
