import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, vi } from 'vitest';
import { locate } from '../../src/git/locate.ts';
import { takeSnapshot } from '../../src/git/snapshot.ts';
import { CLEAN_GIT_ENV, createFolder } from '../support/repo.ts';

/** Keeps the developer's own Git settings away from the code under test. */
export function useCleanGitSettings() {
  beforeEach(() => {
    vi.stubEnv('GIT_CONFIG_GLOBAL', devNull);
    vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');
    vi.stubEnv('XDG_CONFIG_HOME', devNull);
  });
  afterEach(() => void vi.unstubAllEnvs());
}

export function setUserGitConfig(config) {
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(createFolder({ config }), 'config'));
}

/** A program to give Git as a hook, filter or driver, and a way to learn whether Git ran it. */
export function createTripwire(name = 'tripwire') {
  const path = join(createFolder({ [name]: '#!/bin/sh\ntouch "$0.ran"\necho tripped\n' }), name);
  chmodSync(path, 0o755);
  return { path, ran: () => existsSync(`${path}.ran`) };
}

export const storeOf = (root) => join(dirname(root), 'state', 'snapshots');

export const inStore = (store, args, input?) =>
  execFileSync('git', ['--git-dir', store, ...args], { env: CLEAN_GIT_ENV, input, maxBuffer: 2 ** 26 });

/** Each path's mode and content, with one character for each byte. */
export function readTree(store, tree) {
  const records = inStore(store, ['ls-tree', '-r', '-z', tree]).toString('latin1').split('\0').slice(0, -1);
  const entries = records.map((record) => /^(\d+) \w+ (\w+)\t(.*)$/s.exec(record));
  const blobs = inStore(store, ['cat-file', '--batch=%(objectsize)'], entries.map((entry) => `${entry[2]}\n`).join(''));
  let at = 0;
  return new Map(
    entries.map(([, mode, , path]) => {
      const start = blobs.indexOf('\n', at) + 1;
      const end = start + Number(blobs.toString('latin1', at, start));
      at = end + 1;
      return [path, { mode, content: blobs.toString('latin1', start, end) }];
    }),
  );
}

export function contentsOf(store, tree) {
  return Object.fromEntries([...readTree(store, tree)].map(([path, { content }]) => [path, content]));
}

/** Snapshots a repository or a plain folder, and reads the files back. */
export async function snapshotOf(root, store = storeOf(root), options = {}) {
  const snapshot = await takeSnapshot(locate(root) ?? { name: 'plain', root, worktree: 'main' }, store, options);
  return { ...snapshot, files: contentsOf(store, snapshot.tree) };
}

export const manyFiles = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`part${n % 5}/file${n}`, `content ${n}\n`]));
