// The inputs. Each is made on first use and then shared by the rows.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { captureWorktree, recordCheckpoint } from '../../src/core/checkpoints/capture.ts';
import { Project } from '../../src/core/project/project.ts';
import { startTask } from '../../src/core/tasks/start.ts';
import { updateTask } from '../../src/core/tasks/update.ts';
import type { LogProvider } from '../support/logs/index.ts';
import { type LogSize, MB, writeLog, writeLogs } from './logs.ts';
import { timeNode } from './programs.ts';
import { BATON, home } from './user.ts';

export const ACTIVE_TITLE = 'Rotate refresh tokens';
export const USUAL_LOG = { bytes: 1.7 * MB, turns: 300 };
const ENTRIES_OF_A_KIND = 10;

const range = (length: number) => Array.from({ length }, (_, index) => index);

export function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}

export function writeSources(root: string, count: number, mark: unknown, lines = 20) {
  for (const file of range(count)) {
    const path = join(root, `src/part-${Math.floor(file / 100)}/file-${file}.ts`);
    mkdirSync(dirname(path), { recursive: true });
    const text = range(lines).map((line) => `export const value${line} = '${mark} ${file} ${line}';\n`);
    writeFileSync(path, text.join(''));
  }
}

function createRepository(files: number) {
  const root = mkdtempSync(join(home, 'project-'));
  const settings = ['user.name=Bench', 'user.email=bench@example.com', 'gc.auto=0'].flatMap((pair) => ['-c', pair]);
  // Older than any log, as a first commit is.
  const env = { ...process.env, GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z' };
  const git = (...args: string[]) => execFileSync('git', [...settings, ...args], { cwd: root, env });
  writeSources(root, files, 'committed');
  git('init', '--quiet', '--initial-branch=main');
  git('-c', 'core.bigFileThreshold=1', 'add', '--all');
  git('commit', '--quiet', '--message', 'First commit');
  return root;
}

/** Every task gets 50 entries and 5 checkpoints, and the last is the active one. */
async function addTasks(root: string, count: number) {
  const project = new Project(root);
  const capture = await captureWorktree(project);
  project.db.pragma('synchronous = OFF');
  for (const number of range(count)) {
    const title = number === count - 1 ? ACTIVE_TITLE : `Task number ${number}`;
    const objective = `Objective ${number}: keep every session valid while its token changes.`;
    const { id: taskId } = await startTask(project, { title, objective, doneWhen: 'the auth suite passes' });
    const texts = (kind: string) => range(ENTRIES_OF_A_KIND).map((index) => `${kind} ${index}, in a few plain words`);
    updateTask(project, {
      requirements: texts('Requirement'),
      remaining: texts('Step'),
      completed: texts('Finished step'),
      decisions: texts('Decision'),
      notes: texts('Note'),
    });
    const fields = { taskId, sessionId: null, kind: 'manual' } as const;
    project.write((db) => range(5).map(() => recordCheckpoint(db, capture, fields)));
  }
  project.close();
}

export async function createProject({ files = 500, tasks = 200 }) {
  const root = createRepository(files);
  await addTasks(root, tasks);
  writeSources(root, 20, 'edited');
  return root;
}

export const usual = once(() => createProject({}));
export const tenfold = once(() => createProject({ tasks: 2000 }));
export const manyFiles = once(() => createProject({ files: 50_000, tasks: 1 }));

/** baton has never run here, so a preview has to find the conversation too. */
export function createUnadopted(provider: LogProvider, size: LogSize) {
  const root = createRepository(500);
  writeSources(root, 20, 'edited');
  writeLog(provider, root, size);
  return root;
}

/** The usual project, with a conversation in its active task. */
export const withLog = once(async () => {
  const root = await createProject({});
  writeLog('codex', root, USUAL_LOG);
  timeNode([BATON, 'session', 'adopt', '--attach'], { cwd: root });
  return root;
});

async function createWithLogs(count: number) {
  const root = await createProject({});
  writeLogs(root, count);
  return root;
}

export const manyLogs = once(() => createWithLogs(200));
export const tenfoldLogs = once(() => createWithLogs(2000));

export const manyRows = once(async () => {
  const root = await createProject({ tasks: 1 });
  const project = new Project(root);
  project.db.pragma('synchronous = OFF');
  for (const number of range(10_000)) await startTask(project, { title: `Task number ${number}`, activate: false });
  project.close();
  return root;
});

export const longDiff = once(async () => {
  const root = await createProject({ tasks: 1 });
  writeSources(root, 1, 'rewritten', 20_000);
  return root;
});
