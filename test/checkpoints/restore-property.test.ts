import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { planRestore } from '../../src/core/restore/plan.ts';
import { restoreCheckpoint } from '../../src/core/restore/restore.ts';
import { foldersOf } from '../../src/git/live-files.ts';
import { formatRawPaths, parseRawPaths, toReadablePath } from '../../src/git/raw-path.ts';
import { readTree } from '../git/support.ts';
import { createRepo, fingerprintGitDir } from '../support/repo.ts';
import { onDisk, readDisk, withTask } from './support.ts';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 15);
const SEED = Number(process.env.PROPERTY_SEED ?? 1);

// One character for each byte. Few names, so that files, folders and links keep taking each other's places.
const NAMES = ['a', 'b', 'c.log', '-f', ':x "y"\n*', '\xe6\x97\xa5'];
// macOS refuses names that are not UTF-8.
if (process.platform === 'linux') NAMES.push('\xff\xfe');

const path = fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
const bytes = fc.uint8Array().map((array) => Buffer.from(array).toString('latin1'));
const mode = fc.constantFrom(0o644, 0o644, 0o755, 0o600, 0o700, 0o664, 0o444);
const rules = fc.subarray(['a', 'b/', '*.log', '!c.log', '/-f', '.gitignore', '*']).map((lines) => lines.join('\n'));
const ignoreFile = fc.constantFrom('.gitignore', '.gitignore', 'a/.gitignore', 'b/.gitignore', '.git/info/exclude');
const edit = fc.oneof(
  { weight: 5, arbitrary: fc.record({ path, mode, content: fc.oneof(bytes, fc.constant('a\r\nb\n')) }) },
  { weight: 2, arbitrary: fc.record({ path: ignoreFile, mode: fc.constant(0o644), content: rules }) },
  { weight: 1, arbitrary: fc.record({ path, link: fc.oneof(path, fc.constant('..')) }) },
  { weight: 1, arbitrary: fc.record({ path: fc.constantFrom(...NAMES, '.gitignore') }) },
  { weight: 2, arbitrary: fc.record({ existing: fc.nat(), mode, content: fc.option(bytes, { freq: 2 }) }) },
);
const edits = fc.array(edit, { minLength: 3, maxLength: 12 });

function apply(root, change) {
  if ('existing' in change) {
    const files = [...readDisk(root)].filter(([, { mode }]) => mode !== 'link');
    const [name] = files[change.existing % files.length] ?? [];
    if (name && change.content === null) chmodSync(onDisk(root, name), change.mode);
    else if (name) apply(root, { path: name, mode: change.mode, content: change.content });
    return;
  }
  for (const folder of foldersOf(change.path)) {
    if (lstatSync(onDisk(root, folder), { throwIfNoEntry: false })?.isDirectory() === false)
      rmSync(onDisk(root, folder));
  }
  const file = onDisk(root, change.path);
  mkdirSync(onDisk(root, dirname(change.path)), { recursive: true });
  rmSync(file, { recursive: true, force: true });
  if (change.link) symlinkSync(Buffer.from(change.link, 'latin1'), file);
  if (change.content === undefined) return;
  writeFileSync(file, change.content, 'latin1');
  chmodSync(file, change.mode);
}

/** What the user's Git ignores now, of any paths at all. */
function ignoredIn(repo, paths) {
  const input = formatRawPaths(paths.map((name) => `./${name}`));
  const { stdout } = spawnSync('git', ['check-ignore', '--no-index', '-z', '--stdin'], { cwd: repo.root, input });
  return new Set(parseRawPaths(stdout).map((name) => name.slice(2)));
}

test('restore and undo are exact, and leave Git alone', { timeout: RUNS * 10_000 }, async () => {
  const property = fc.asyncProperty(
    edits,
    edits,
    fc.constantFrom('unborn', 'staged', 'committed'),
    async (first, second, git) => {
      const { repo, root, project, checkpoint } = await withTask();
      repo.git('config', 'core.autocrlf', 'true');
      for (const change of first) apply(root, change);
      if (git !== 'unborn') repo.git('add', '--all');
      if (git === 'committed') repo.git('commit', '--quiet', '--allow-empty', '--message', 'First');
      const { id, tree } = await checkpoint();
      const then = readDisk(root);
      const held = readTree(project.storeDir, tree);
      const rulesThen = copyRules(root);
      for (const change of second) apply(root, change);
      const before = readDisk(root);
      const gitBefore = fingerprintGitDir(repo);

      const plan = await planRestore(project, { id });
      expect(readDisk(root)).toEqual(before);
      const { safety, kept } = await restoreCheckpoint(project, { id, digest: plan.digest });
      const after = readDisk(root);
      const saved = readTree(project.storeDir, (safety ?? (await checkpoint())).tree);

      // Each of the checkpoint's files is back, unless something that no snapshot holds is in its way.
      const blocked = new Map(kept.map(({ blocks, path }) => [blocks, path]));
      const ignoredThen = ignoredIn(
        rulesThen,
        [...saved.keys()].filter((name) => !held.has(name)),
      );
      const untouchable = [...before.keys()].filter((name) => !saved.has(name) || ignoredThen.has(name));
      for (const name of held.keys()) {
        const blocker = blocked.get(toReadablePath(name));
        if (blocker !== undefined) expect(untouchable.map(toReadablePath)).toContain(blocker);
        else if (!untouchable.includes(name)) expect(after.get(name)).toEqual(then.get(name));
        else expect(after.get(name).content).toBe(then.get(name).content);
      }
      for (const name of untouchable) expect(after.get(name)).toEqual(before.get(name));
      expect([...after.keys()].filter((name) => !held.has(name) && !untouchable.includes(name))).toEqual([]);

      // Whatever the restore stopped ignoring survives a repeat.
      expect((await planRestore(project, { id })).changes.filter(({ kind }) => kind === 'deleted')).toEqual([]);

      if (safety) {
        const undo = await restoreCheckpoint(project, { id: safety.id });
        expect(readDisk(root)).toEqual(before);
        await restoreCheckpoint(project, { id: undo.safety.id });
        expect(readDisk(root)).toEqual(after);
      }
      expect(fingerprintGitDir(repo)).toEqual(gitBefore);
      project.close();
      // Or the next case would find its programs through this one's links, and so on.
      vi.unstubAllEnvs();
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: RUNS > 100 });
});

/** A repository that has only this one's ignore rules. */
function copyRules(root) {
  const copy = createRepo();
  const files = [...readDisk(root), ...readDisk(root, '.git/').entries()].filter(([name]) =>
    /(^|\/)\.gitignore$|^\.git\/info\/exclude$/.test(name),
  );
  for (const [name, { content }] of files) apply(copy.root, { path: name, mode: 0o644, content });
  return copy;
}
