import { lstatSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { SimpleGit, SimpleGitOptions } from 'simple-git';
import type { Location } from '../domain/location.ts';
import type { Diff, UncommittedChange, Worktree } from '../domain/repo.ts';
import { gitEnv, gitFailed, gitMissing, READ_SETTINGS } from './command.ts';
import { MAX_DIFF_BYTES, PATCH_FLAGS, toDiff } from './diff-format.ts';
import { requireHash } from './hash.ts';
import { readHead } from './status.ts';

const NO_DIFF: Diff = { text: '', truncated: false };

export async function readWorktrees(location: Location): Promise<Worktree[]> {
  const git = await open(location);
  const output = await git.raw(['worktree', 'list', '--porcelain']).catch(explain);
  const blocks = output.split('\n\n').filter((block) => block !== '' && !/^bare$/m.test(block));
  return blocks.map((block) => {
    const listed = /^worktree (.*?)\nHEAD /s.exec(block)?.[1] ?? '';
    // For a submodule, Git lists the Git folder in place of the worktree.
    const root = listed === location.git?.dir ? location.root : listed;
    return {
      root,
      branch: /^branch refs\/heads\/(.*)$/m.exec(block)?.[1] ?? null,
      head: /^HEAD (?!0+$)(.*)$/m.exec(block)?.[1] ?? null,
      current: root === location.root,
    };
  });
}

/** Compares a file on disk with HEAD. It uses `diff-index`, because `git diff` rewrites the user's index. */
export async function readFileDiff(location: Location, change: UncommittedChange): Promise<Diff> {
  const head = change.kind === 'untracked' ? null : (await readHead(location)).head;
  if (head === null) return readNewFileDiff(location, change.path);
  const paths = [change.from, change.path].filter(Boolean).map((path) => `:(literal)${path}`);
  return readDiff(location, ['diff-index', ...PATCH_FLAGS, head, '--', ...paths]);
}

/** A merge is compared with its first parent. */
export async function readCommitDiff(location: Location, hash: string): Promise<Diff> {
  // `--always` prints the hash even for an empty commit, which spares the 50 ms that simple-git waits after silence.
  const flags = [...PATCH_FLAGS, '--always', '--root', '--diff-merges=first-parent'];
  const { text, truncated } = await readDiff(location, ['diff-tree', ...flags, requireHash(hash), '--']);
  return { text: text.slice(text.indexOf('\n') + 1), truncated };
}

async function readNewFileDiff(location: Location, path: string): Promise<Diff> {
  const file = join(location.root, path);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  // Git would follow a link to a folder.
  if (stats?.isSymbolicLink()) {
    const header = `diff --git a/${path} b/${path}\nnew file mode 120000\n--- /dev/null\n+++ b/${path}\n`;
    return { text: `${header}@@ -0,0 +1 @@\n+${readlinkSync(file)}\n`, truncated: false };
  }
  if (!stats?.isFile()) return NO_DIFF;
  // Even after `--`, a lone dash means standard input.
  const operand = path.startsWith('-') ? `./${path}` : path;
  return readDiff(location, ['diff', '--no-index', ...PATCH_FLAGS, '--', '/dev/null', operand]);
}

/** simple-git has no limit on output, so this counts the bytes and stops Git itself. */
async function readDiff(location: Location, args: string[]): Promise<Diff> {
  const overflow = new AbortController();
  const chunks: Buffer[] = [];
  let bytes = 0;
  const git = await open(location, { abort: overflow.signal });
  git.outputHandler((_command, stdout) => {
    stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_DIFF_BYTES) overflow.abort();
    });
  });
  await git.raw(args).catch((error) => overflow.signal.aborted || explain(error));
  return toDiff(Buffer.concat(chunks), overflow.signal.aborted);
}

async function open(location: Location, options: Partial<SimpleGitOptions> = {}): Promise<SimpleGit> {
  const { simpleGit } = await import('simple-git');
  const env = gitEnv();
  return simpleGit({
    ...options,
    baseDir: location.root,
    config: READ_SETTINGS,
    // By default it stops listening 50 ms after Git exits, even if output is still on its way.
    completion: { onClose: true, onExit: false },
    // These guards are for settings from strangers. Ours are fixed, and the environment is the user's own.
    allowConfig: ['*'],
    allowEnvironment: Object.keys(env),
    unsafe: { allowUnsafeConfigEnvCount: true },
  }).env(env);
}

function explain(error: Error): never {
  throw error.message.includes('spawn git ENOENT') ? gitMissing() : gitFailed(error.message);
}
