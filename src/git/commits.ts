import type { Location } from '../domain/location.ts';
import type { Commit, CommitsSince, FileChange } from '../domain/repo.ts';
import { lookUp, readGit, splitRecords } from './command.ts';
import { CHANGE_FLAGS, parseChanges } from './diff-format.ts';
import { requireHash } from './hash.ts';
import { readHead } from './status.ts';

/** A null base means that the task began before the first commit, so every commit counts. */
export async function readCommitsSince(location: Location, base: string | null, limit: number): Promise<CommitsSince> {
  const { head } = await readHead(location);
  if (head === base) return noCommits(false);
  if (head === null) return noCommits(true);
  if (base === null) return { ...(await readRange(location, null, head, limit)), diverged: false };
  if (!(await hasCommit(location, base))) return noCommits(true);
  // After an amend or a rebase, the count starts where the two histories part.
  const fork = await lookUp(location, ['merge-base', base, head]);
  return { ...(await readRange(location, fork, head, limit)), diverged: fork !== base };
}

function noCommits(diverged: boolean): CommitsSince {
  return { commits: [], total: 0, changes: [], diverged };
}

async function readRange(
  location: Location,
  from: string | null,
  head: string,
  limit: number,
): Promise<Omit<CommitsSince, 'diverged'>> {
  const range = from === null ? head : `${from}..${head}`;
  const format = ['--format=%H%x00%ct%x00%an%x00%s', '--no-commit-header', '--encoding=UTF-8'];
  const [log, changes] = await Promise.all([
    readGit(location, ['rev-list', `--max-count=${limit}`, ...format, range, '--']),
    readNetChanges(location, from, head),
  ]);
  const commits = log.split('\n').filter(Boolean).map(parseCommit);
  const total = commits.length < limit ? commits.length : await readGit(location, ['rev-list', '--count', range, '--']);
  return { commits, total: Number(total), changes };
}

function parseCommit(line: string): Commit {
  const [hash = '', seconds, author = '', subject = ''] = line.split('\0');
  return { hash, subject, author, committedAt: new Date(Number(seconds) * 1000).toISOString() };
}

async function readNetChanges(location: Location, from: string | null, head: string): Promise<FileChange[]> {
  if (from !== null) return parseChanges(await readGit(location, ['diff-tree', ...CHANGE_FLAGS, from, head, '--']));
  const paths = splitRecords(await readGit(location, ['ls-tree', '-r', '-z', '--name-only', head]));
  return paths.map((path) => ({ path, kind: 'added' }));
}

export async function hasCommit(location: Location, hash: string): Promise<boolean> {
  return (await lookUp(location, ['rev-parse', '--quiet', '--verify', `${requireHash(hash)}^{commit}`])) !== null;
}

/** Where this branch stood at that time, as far as commit dates tell; null before its first commit. */
export async function readCommitBefore(location: Location, time: string): Promise<string | null> {
  const before = `--min-age=${Math.floor(Date.parse(time) / 1000)}`;
  const args = ['rev-list', '--max-count=1', '--first-parent', '--ignore-missing', before, 'HEAD', '--'];
  return (await readGit(location, args)).trim() || null;
}
