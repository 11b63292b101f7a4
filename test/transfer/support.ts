import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder, createRepo, type Files, openRepo, type TestRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';

export function machine(repo: TestRepo) {
  const baton = createSandbox(repo.root);
  return {
    ...repo,
    baton,
    read: (path: string) => readFileSync(join(repo.root, path), 'utf8'),
    export: (...args: string[]): string => baton.json('export', ...args).file,
    brief: () => baton.json('handoff', 'preview'),
  };
}

export function cloneOf(origin: TestRepo, ...flags: string[]) {
  const root = createFolder({}, 'clone');
  origin.git('clone', '--quiet', ...flags, `file://${origin.root}`, root);
  return machine(openRepo(root));
}

/** Two clones of one repository, with a task begun in the first. */
export function twoMachines(files: Files = { 'a.txt': 'a\n', 'b.txt': 'b\n', 'c.txt': 'c\n' }, ...flags: string[]) {
  const origin = createRepo(files);
  const [home, away] = [cloneOf(origin, ...flags), cloneOf(origin, ...flags)];
  home.baton.json('task', 'start', 'Rotate tokens', '-c', 'Keep the API stable');
  return { origin, home, away };
}

/** Every file's bytes and executable bit, and every link's target. */
export function contentsOf(root: string, folder = ''): Record<string, string> {
  const onDisk = (path: string) => Buffer.concat([Buffer.from(root), Buffer.from(path, 'latin1')]);
  const pairs = readdirSync(onDisk(folder), 'latin1').flatMap((name) => {
    const path = `${folder}/${name}`;
    const stats = lstatSync(onDisk(path));
    if (name === '.git') return [];
    if (stats.isDirectory()) return Object.entries(contentsOf(root, path));
    if (stats.isSymbolicLink()) return [[path, `link to ${readlinkSync(onDisk(path))}`]];
    return [[path, `${stats.mode & 0o100} ${readFileSync(onDisk(path), 'hex')}`]];
  });
  return Object.fromEntries(pairs);
}
