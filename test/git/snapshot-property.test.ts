import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locate } from '../../src/git/locate.ts';
import { takeSnapshot } from '../../src/git/snapshot.ts';
import { createRepo } from '../support/repo.ts';
import { readTree, storeOf, useCleanGitSettings } from './support.ts';

useCleanGitSettings();

// One character for each byte. Few names, so that files, folders and links keep taking each other's places.
const NAMES = ['a', 'a.b', '-f', 'x "y"\n*', 'git~1', '\xe6\x97\xa5'];
// macOS refuses names that are not UTF-8.
if (process.platform === 'linux') NAMES.push('\xff\xfe');

const path = fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 2 }).map((names) => names.join('/'));
const bytes = fc.uint8Array().map((array) => Buffer.from(array).toString('latin1'));
const entry = fc.oneof(
  fc.record({ mode: fc.constantFrom('100644', '100755'), content: fc.oneof(bytes, fc.constant('a\r\nb\n')) }),
  fc.record({ mode: fc.constant('120000'), content: path }),
);
const tree = fc.array(fc.tuple(path, entry), { maxLength: 10 }).map((entries) => {
  const folders = new Set(entries.map(([name]) => dirname(name)));
  return new Map(entries.filter(([name]) => !folders.has(name)));
});

function replaceFiles(root, entries) {
  const onDisk = (name) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')]);
  for (const name of readdirSync(root, 'latin1')) if (name !== '.git') rmSync(onDisk(name), { recursive: true });
  for (const [name, { mode, content }] of entries) {
    mkdirSync(onDisk(dirname(name)), { recursive: true });
    if (mode === '120000') symlinkSync(Buffer.from(content, 'latin1'), onDisk(name));
    else writeFileSync(onDisk(name), content, { encoding: 'latin1', mode: mode.slice(3) });
  }
}

test('each snapshot holds exactly the bytes, modes and links on disk, whatever came before', async () => {
  const steps = fc.array(fc.record({ entries: tree, staged: fc.boolean() }), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(steps, async (history) => {
    const repo = createRepo();
    const store = storeOf(repo.root);
    repo.git('config', 'core.protectNTFS', 'false');
    repo.git('config', 'core.autocrlf', 'true');
    for (const { entries, staged } of history) {
      replaceFiles(repo.root, entries);
      if (staged) repo.git('add', '--all');
      const snapshot = await takeSnapshot(locate(repo.root), store);
      expect(readTree(store, snapshot.tree)).toEqual(entries);
      expect(snapshot.skipped).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});
