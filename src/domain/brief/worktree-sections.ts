import { type FileChange, shortHash } from '../repo.ts';
import { maskSecrets } from '../secrets.ts';
import { count, oneLine } from '../text.ts';
import type { WorktreeFacts } from './facts.ts';
import { bullet, ESSENTIAL, type Item, type Section } from './section.ts';

function changeItem({ kind, path, from }: FileChange): Item {
  const text = `- ${kind}: ${oneLine(path)}${from ? ` (was ${oneLine(from)})` : ''}`;
  // Untracked files come by the thousand when a folder is not ignored.
  return { text, worth: kind === 'conflicted' ? ESSENTIAL : kind === 'untracked' ? 1 : 2 };
}

/** One sentence on where the worktree stands. */
export function describeWorktree(worktree: WorktreeFacts): string {
  if (worktree.kind === 'unknown') return `Git's state is unknown: ${oneLine(worktree.reason)}`;
  if (worktree.kind === 'folder') return 'This is a plain folder, without Git.';
  const { status, since } = worktree;
  const branch = status.branch === null ? 'a detached HEAD' : `branch ${oneLine(status.branch)}`;
  const head = status.head ? `at ${shortHash(status.head)}` : 'with no commit yet';
  return [
    `Git is on ${branch} ${head}: ${count(status.changes.length, 'uncommitted file')},`,
    `${count(since.total, 'commit')} since the task began.`,
    ...(status.operation ? [`A ${status.operation} is in progress.`] : []),
  ].join(' ');
}

export function worktreeSections(worktree: WorktreeFacts): Section[] {
  if (worktree.kind === 'unknown') return [];
  if (worktree.kind === 'folder') {
    const heading = "Files changed between the task's first and latest checkpoints";
    return [{ heading, noun: 'changed file', share: 0.05, items: worktree.changes.map(changeItem) }];
  }
  const { commits, total, changes } = worktree.since;
  return [
    {
      heading: 'Uncommitted files',
      noun: 'uncommitted file',
      share: 0.05,
      items: worktree.status.changes.map(changeItem),
    },
    {
      heading: `Commits since the task began${total > commits.length ? ` (the newest ${commits.length})` : ''}`,
      noun: 'commit',
      share: 0.03,
      items: commits.map(({ hash, subject }) => ({
        ...bullet(maskSecrets(subject), `${shortHash(hash)} `),
        worth: 1.5,
      })),
    },
    { heading: 'Files changed by those commits', noun: 'committed file', share: 0.03, items: changes.map(changeItem) },
  ];
}
