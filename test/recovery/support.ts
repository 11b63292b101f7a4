import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import { readProcess } from '../../src/system/processes.ts';
import { createRepo, type Files } from '../support/repo.ts';
import { createSandbox, type Sandbox, type Step } from '../support/sandbox.ts';

export function started(files: Files = { 'a.txt': 'one\n' }) {
  const repo = createRepo(files);
  const baton = createSandbox(repo.root);
  baton.json('task', 'start', 'Rotate tokens');
  const state = join(repo.root, '.git/baton');
  return { repo, baton, state, database: join(state, 'state.db') };
}

export async function kill(pid: number) {
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => readProcess(pid)).toBeUndefined();
}

/** Starts a session whose provider would outlive baton and the terminal. */
export async function openSession(baton: Sandbox, args: string[], steps: Step[] = []) {
  const terminal = baton.open(args, [...steps, { wait: 'forever' }]);
  await terminal.waitFor('is waiting');
  const launch = baton.launches().at(-1);
  onTestFinished(async () => void ((await readProcess(launch.pid)) && (await kill(launch.pid))));
  return { terminal, launch };
}

/** Leaves a session open with nobody behind it. */
export async function crash(baton: Sandbox, args: string[], steps: Step[] = []) {
  const { terminal, launch } = await openSession(baton, args, steps);
  await kill(terminal.pid);
  await kill(launch.pid);
  return launch;
}

export function sql(database: string, statement: string) {
  const db = new Sqlite(database);
  try {
    const prepared = db.prepare(statement);
    return prepared.reader ? prepared.all() : prepared.run();
  } finally {
    db.close();
  }
}

export function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

export const read = (...parts: string[]) => readFileSync(join(...parts), 'utf8');
