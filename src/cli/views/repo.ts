import { type CommitsSince, type FileChange, type RepoStatus, shortHash } from '../../domain/repo.ts';
import { count, oneLine } from '../../domain/text.ts';
import { type Lines, paint } from '../output.ts';
import { cell, section } from './layout.ts';

export function changeLines(changes: FileChange[], limit: number = Number.POSITIVE_INFINITY): Lines {
  const lines = changes
    .slice(0, limit)
    .map(({ kind, path, from }) => `  ${paint('dim', kind.padEnd(10))} ${oneLine(from ? `${from} -> ${path}` : path)}`);
  return changes.length > limit ? [...lines, `  and ${changes.length - limit} more`] : lines;
}

export function describeRepo({ branch, head, ahead, behind, operation, changes }: RepoStatus): string {
  const parts = [
    `${branch ?? 'detached HEAD'} ${head ? `at ${shortHash(head)}` : 'with no commit yet'}`,
    ahead > 0 && `${ahead} ahead`,
    behind > 0 && `${behind} behind`,
    operation && `${operation} in progress`,
    changes.length > 0 ? count(changes.length, 'uncommitted file') : 'clean',
  ];
  return oneLine(parts.filter(Boolean).join(', '));
}

export function repoView(repo: RepoStatus | null, sinceTask: CommitsSince | null): Lines {
  if (!repo) return ['This is a plain folder, without Git. Checkpoints still keep its files.'];
  const commits = sinceTask?.commits.map(
    ({ hash, subject }) => `  ${paint('yellow', shortHash(hash))} ${cell(subject)}`,
  );
  return [
    describeRepo(repo),
    sinceTask?.diverged && 'HEAD no longer descends from the commit that the task began on.',
    ...section('Uncommitted', changeLines(repo.changes)),
    ...section(`${count(sinceTask?.total ?? 0, 'commit')} since the task began`, commits ?? []),
  ];
}
