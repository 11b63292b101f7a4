// Diff, restore and prune at 50,000 files and 10,000 checkpoints, each with a tree of its own.
import { execFileSync } from 'node:child_process';
import { captureWorktree, recordCheckpoint } from '../../src/core/checkpoints/capture.ts';
import { Project } from '../../src/core/project/project.ts';
import { insertSession, saveSession, settleSession } from '../../src/db/sessions.ts';
import { storeEnv } from '../../src/git/store.ts';
import { againstNode } from './measure.ts';
import { timeNode } from './programs.ts';
import { createProject, writeSources } from './projects.ts';
import { BATON } from './user.ts';

const CHECKPOINTS = 10_000;
const PER_SESSION = 20;
const FILES_EDITED = 200;

/** Each tree differs from the one before in one file. */
function storeTrees(storeDir: string, base: string) {
  const git = (args: string[], input?: string) => String(execFileSync('git', args, { env: storeEnv(storeDir), input }));
  const commits = Array.from({ length: CHECKPOINTS }, (_, number) => {
    const file = (number % FILES_EDITED) * 250;
    const text = `export const turn = ${number};\n`;
    const edit = `M 100644 inline src/part-${Math.floor(file / 100)}/file-${file}.ts\ndata ${text.length}\n${text}`;
    return `commit refs/bench\ncommitter B <b> 0 +0000\ndata 0\n${number === 0 ? `M 040000 ${base} ""\n` : ''}${edit}\n`;
  });
  git(['fast-import', '--quiet'], commits.join(''));
  const trees = git(['log', '--reverse', '--format=%T', 'refs/bench']).trim().split('\n');
  git(['update-ref', '-d', 'refs/bench']);
  return trees;
}

async function createHistory() {
  const root = await createProject({ files: 50_000, tasks: 1 });
  const project = new Project(root);
  const capture = await captureWorktree(project);
  const trees = storeTrees(project.storeDir, capture.tree);
  project.write((db) => {
    for (let start = 0; start < trees.length; start += PER_SESSION) {
      const at = new Date().toISOString();
      const provider = start % (2 * PER_SESSION) === 0 ? 'claude' : 'codex';
      const session = insertSession(db, {
        taskId: 1,
        worktree: 'main',
        provider,
        status: 'running',
        binding: null,
        startedAt: at,
      });
      for (const [place, tree] of trees.slice(start, start + PER_SESSION).entries()) {
        const kind = place === 0 ? 'start' : place === PER_SESSION - 1 ? 'exit' : 'turn';
        recordCheckpoint(db, { ...capture, tree }, { taskId: 1, sessionId: session.id, kind });
      }
      saveSession(db, { ...session, status: 'ended', endedAt: new Date().toISOString() });
      settleSession(db, session.id);
    }
  });
  const latest = project.write((db) => recordCheckpoint(db, capture, { taskId: 1, sessionId: null, kind: 'manual' }));
  project.close();
  return { root, latest: latest.id };
}

let history: ReturnType<typeof createHistory> | undefined;
export const longHistory = () => (history ??= createHistory());

function row(name: string, what: string, args: (latest: number) => string, expected: string, runs?: number) {
  const measure = async () => {
    const { root, latest } = await longHistory();
    const action = () => {
      writeSources(root, 20, performance.now());
      return timeNode([BATON, 'checkpoint', ...args(latest).split(' ')], { cwd: root, expected });
    };
    return againstNode(action, name === 'create' ? 4.5 : undefined, runs);
  };
  return { name: `long-${name}`, what: `${what}, 50,000 files and 10,000 checkpoints`, measure };
}

export const CHECKPOINT_ROWS = [
  row('list', '`checkpoint list`', () => 'list', 'earlier turns'),
  row('diff-two', '`checkpoint diff`, one session', (id) => `diff ${id - PER_SESSION} ${id - 1}`, 'Codex'),
  row('diff-all', '`checkpoint diff`, first to last', (id) => `diff 6 ${id - 1}`, 'Claude Code'),
  row('diff-live', '`checkpoint diff`, 20 edited files', (id) => `diff ${id}`, '20 files changed'),
  row('preview', '`checkpoint restore --dry-run`, 20 files', (id) => `restore ${id} --dry-run`, 'changes 20 files'),
  row('restore', '`checkpoint restore`, 20 files', (id) => `restore ${id} --yes`, 'Restored 20 files'),
  row('create', '`checkpoint create`', () => 'create', 'Saved'),
  {
    name: 'long-prune',
    what: '`checkpoint prune` of 8,910 checkpoints, 50,000 files',
    // A project of its own for the one run, since it cannot be repeated.
    async measure() {
      const { root } = await createHistory();
      const ms = await timeNode([BATON, 'checkpoint', 'prune', '--keep', '100', '--yes'], {
        cwd: root,
        expected: 'Removed 8910',
      });
      return { figures: [{ text: `${(ms / 1000).toFixed(1)} s`, met: true }], budget: '' };
    },
  },
];
