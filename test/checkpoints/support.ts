import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { createCheckpoint } from '../../src/core/checkpoints/create.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';

/** A repository with an active task, open in this process. */
export async function withTask(files?) {
  const repo = createRepo(files);
  const baton = createSandbox(repo.root);
  const project = baton.openProject();
  await startTask(project, { title: 'Rotate tokens' });
  return { repo, root: repo.root, baton, project, checkpoint: () => createCheckpoint(project, {}) };
}

export const onDisk = (root, path) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, 'latin1')]);

/** Every file and link below a folder, but for .git, with one character for each byte. */
export function readDisk(root, folder = '') {
  const found = new Map();
  for (const name of readdirSync(onDisk(root, folder), 'latin1')) {
    const path = folder + name;
    const file = onDisk(root, path);
    const stats = lstatSync(file);
    if (path === '.git') continue;
    if (stats.isDirectory()) for (const entry of readDisk(root, `${path}/`)) found.set(...entry);
    else if (stats.isSymbolicLink()) found.set(path, { mode: 'link', content: readlinkSync(file, 'latin1') });
    else found.set(path, { mode: (stats.mode & 0o777).toString(8), content: readFileSync(file, 'latin1') });
  }
  return found;
}

export const textsOf = (root) => Object.fromEntries([...readDisk(root)].map(([path, { content }]) => [path, content]));
