import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Location } from '../domain/location.ts';
import type { ChangeKind, RepoStatus, UncommittedChange } from '../domain/repo.ts';
import { readAdminFile } from './admin-file.ts';
import { lookUp, readGit, splitRecords } from './command.ts';

type Head = Pick<RepoStatus, 'branch' | 'head'>;

const FULL_HASH = /^[0-9a-f]{40,64}$/;

/** A rebase merges and picks along the way, and any of them can happen during a bisect, so the order matters. */
const OPERATION_MARKERS = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply/rebasing', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
  ['BISECT_LOG', 'bisect'],
] as const;

/** How many fields come before the path in an ordinary, a renamed and an unmerged record. */
const FIELDS_BEFORE_PATH: Record<string, number> = { 1: 8, 2: 9, u: 10 };

export async function readStatus(location: Location): Promise<RepoStatus> {
  const args = ['status', '--porcelain=v2', '-z', '--branch', '--untracked-files=all', '--find-renames'];
  const records = splitRecords(await readGit(location, args)).values();
  const headers = new Map<string, string>();
  const changes: UncommittedChange[] = [];
  for (const record of records) {
    const [type = '', ...fields] = record.split(' ');
    if (type === '#') headers.set(fields[0] ?? '', fields.slice(1).join(' '));
    else if (type === '?') changes.push({ path: record.slice(2), kind: 'untracked', staged: false, unstaged: true });
    else changes.push(parseChange(type, fields, type === '2' ? records.next().value : undefined));
  }
  const branch = headers.get('branch.head') ?? '(detached)';
  const head = headers.get('branch.oid') ?? '(initial)';
  const [ahead = 0, behind = 0] = headers.get('branch.ab')?.match(/\d+/g)?.map(Number) ?? [];
  return {
    branch: branch === '(detached)' ? null : branch,
    head: head === '(initial)' ? null : head,
    upstream: headers.get('branch.upstream') ?? null,
    ahead,
    behind,
    operation: readOperation(location),
    changes,
  };
}

function parseChange(type: string, fields: string[], from: string | undefined): UncommittedChange {
  const states = fields[0] ?? '';
  const path = fields.slice((FIELDS_BEFORE_PATH[type] ?? 0) - 1).join(' ');
  if (type === 'u') return { path, kind: 'conflicted', staged: false, unstaged: true };
  const change = { path, kind: changeKind(states), staged: states[0] !== '.', unstaged: states[1] !== '.' };
  return states.includes('R') ? { ...change, from } : change;
}

function changeKind(states: string): ChangeKind {
  if (states.includes('R')) return 'renamed';
  if (states.includes('D')) return 'deleted';
  return /[AC]/.test(states) ? 'added' : 'modified';
}

function readOperation({ git }: Location): RepoStatus['operation'] {
  return OPERATION_MARKERS.find(([marker]) => git && existsSync(join(git.dir, marker)))?.[1] ?? null;
}

/** Reads two small files in the usual case. Git is asked about packed, unborn and reftable branches. */
export async function readHead(location: Location): Promise<Head> {
  if (!location.git) return { branch: null, head: null };
  const pointer = readAdminFile(location.git.dir, 'HEAD') ?? '';
  if (FULL_HASH.test(pointer)) return { branch: null, head: pointer };
  const branch = /^ref: refs\/heads\/(.+)$/.exec(pointer)?.[1];
  const loose = branch && readAdminFile(location.git.commonDir, `refs/heads/${branch}`);
  if (loose && FULL_HASH.test(loose)) return { branch, head: loose };
  const [ref, head] = await Promise.all([
    lookUp(location, ['symbolic-ref', '--quiet', 'HEAD']),
    lookUp(location, ['rev-parse', '--quiet', '--verify', 'HEAD']),
  ]);
  return { branch: ref?.replace(/^refs\/heads\//, '') ?? null, head };
}
