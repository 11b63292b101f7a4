import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { CLEAN_GIT_ENV, createFolder, createRepo } from '../support/repo.ts';
import { contentsOf, manyFiles, snapshotOf, storeOf, useCleanGitSettings } from './support.ts';

useCleanGitSettings();

const NOBODY = 65534;
const SQLITE = createRequire(import.meta.url).resolve('better-sqlite3');
const entryPoints = [join(import.meta.dirname, 'snapshot-process.ts')];
const [program] = buildSync({
  entryPoints,
  bundle: true,
  platform: 'node',
  write: false,
  alias: { 'better-sqlite3': SQLITE },
  external: [SQLITE],
}).outputFiles;

async function snapshotInProcess(root, options = {}) {
  const args = ['--eval', program.text, 'snapshot', root, storeOf(root)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: root, env: CLEAN_GIT_ENV, ...options });
  return JSON.parse(stdout);
}

test('six processes at once all succeed, on a new store and on a used one', async () => {
  const repo = createRepo();
  for (const files of [manyFiles(120), { ...manyFiles(120), extra: 'new' }]) {
    repo.write(files);
    const snapshots = await Promise.all(Array.from({ length: 6 }, () => snapshotInProcess(repo.root)));
    for (const { tree } of snapshots) expect(contentsOf(storeOf(repo.root), tree)).toEqual(files);
  }
  expect(readdirSync(dirname(storeOf(repo.root)))).toEqual(['snapshots']);
});

test.each(['diff-files', 'update-index', 'write-tree'])('a kill during %s blocks nobody', async (step) => {
  const repo = createRepo({ a: 'one' });
  await snapshotOf(repo.root);
  repo.write({ a: 'two' });
  // This Git takes the index's lock at the chosen step, then kills the process that started it.
  const die = ': > "$GIT_INDEX_FILE.lock"; kill -9 $PPID; exit 1';
  const bin = createFolder({
    git: `#!/bin/sh\ncase "$*" in *${step}*) ${die};; esac\nPATH=$REAL_PATH exec git "$@"\n`,
  });
  chmodSync(join(bin, 'git'), 0o755);
  const env = { ...CLEAN_GIT_ENV, PATH: bin, REAL_PATH: process.env.PATH };
  await expect(snapshotInProcess(repo.root, { env })).rejects.toMatchObject({ signal: 'SIGKILL' });
  const onFirstSnapshot = expect.unreachable;
  expect((await snapshotOf(repo.root, undefined, { onFirstSnapshot })).files).toEqual({ a: 'two' });
});

test('unreadable files and folders are named, and no earlier version is kept', async () => {
  const { root } = createRepo({ open: 'open', secret: 'secret', 'closed/a': 'a' });
  // Nothing is unreadable to root.
  const user = process.geteuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, dirname(root)]);
  await snapshotInProcess(root, user);
  for (const path of ['closed', 'secret']) chmodSync(join(root, path), 0);
  const { tree, skipped } = await snapshotInProcess(root, user).finally(() => chmodSync(join(root, 'closed'), 0o700));
  expect(contentsOf(storeOf(root), tree)).toEqual({ open: 'open' });
  expect(skipped).toEqual(['closed', 'closed/a', 'secret'].map((path) => ({ path, reason: 'unreadable' })));
});
