import { basename } from 'node:path';
import { BLANK, type Line, span, spread } from '../components/line.ts';
import { wrap } from '../components/wrap.ts';
import {
  type Commit,
  type CommitsSince,
  type RepoStatus,
  shortHash,
  type UncommittedChange,
  type Worktree,
} from '../src/domain/repo.ts';
import type { Dashboard } from '../store/dashboard.ts';
import { memoLast } from '../store/memo.ts';
import { reads } from '../store/reads.ts';
import { activeTask } from './actions/task.ts';
import type { Listing, ListRow, Preview } from './listing.ts';
import { diffPreview } from './parts/diff-preview.ts';
import { changeLine, dayAndTime, field, heading, muted } from './parts/labels.ts';
import type { Screen } from './screen.ts';

type Thing = { change: UncommittedChange } | { commit: Commit } | { worktree: Worktree };

const label = (line: Line): ListRow<Thing> => ({ label: () => line });

function commitRows({ commits, total, diverged }: CommitsSince): ListRow<Thing>[] {
  return [
    label(BLANK),
    label(heading('Commits in this task', total)),
    ...(diverged ? [label([span('! history was rewritten', 'warning')])] : []),
    ...commits.map((commit) => ({ key: `commit ${commit.hash}`, value: { commit } })),
    ...(total > commits.length ? [label(muted(`and ${total - commits.length} older`))] : []),
  ];
}

const toRows = memoLast(
  (status: RepoStatus, commits?: CommitsSince | null, worktrees?: Worktree[]): ListRow<Thing>[] => [
    label(heading('Uncommitted', status.changes.length)),
    ...status.changes.map((change) => ({ key: `file ${change.path}`, value: { change } })),
    ...(commits ? commitRows(commits) : []),
    ...(worktrees ? [label(BLANK), label(heading('Worktrees', worktrees.length))] : []),
    ...(worktrees ?? []).map((worktree) => ({ key: `worktree ${worktree.root}`, value: { worktree } })),
  ],
);

const NO_ROWS: ListRow<Thing>[] = [];

function rows(dashboard: Dashboard): ListRow<Thing>[] {
  const { cache } = dashboard;
  const status = cache.later(reads.status).value;
  if (!status) return NO_ROWS;
  const task = activeTask(dashboard);
  const commits = task && cache.later(reads.commits, task.baseCommit, status.head);
  const worktrees = cache.later(reads.worktrees, cache.now(reads.worktreesStamp), status.branch, status.head);
  // The cursor settles on the first item, so the worktrees must not get there before the commits.
  const waiting = commits && !commits.current && !commits.value;
  return toRows(status, commits?.value, waiting ? undefined : worktrees.value);
}

function staging({ staged, unstaged }: UncommittedChange): string {
  return staged ? (unstaged ? 'part staged' : 'staged') : '';
}

function line(thing: Thing, width: number): Line {
  if ('commit' in thing) return [span(`${shortHash(thing.commit.hash)} `, 'accent'), span(thing.commit.subject)];
  if ('worktree' in thing) {
    const { current, root, branch } = thing.worktree;
    return [current ? span('● ', 'good') : span('○ '), span(basename(root)), ...muted(`  ${branch ?? 'detached'}`)];
  }
  const state = staging(thing.change);
  return spread(changeLine(thing.change, width - (state ? state.length + 1 : 0)), muted(state), width);
}

function worktreeLines(
  { root, branch, head, current }: Worktree,
  status: RepoStatus | undefined,
  width: number,
): Line[] {
  const own = current ? status : undefined;
  return [
    ...field('Folder', root, width),
    ...field('Branch', branch ?? 'none: HEAD is detached', width),
    ...field('Commit', head ? shortHash(head) : 'none yet', width),
    ...field('Upstream', own?.upstream && `${own.upstream}, ${own.ahead} ahead, ${own.behind} behind`, width),
    ...field('Under way', own?.operation, width),
  ];
}

function preview({ cache }: Dashboard, thing: Thing, width: number): Preview {
  const status = cache.later(reads.status).value ?? undefined;
  if ('worktree' in thing) {
    const title = thing.worktree.current ? 'This worktree' : 'Worktree';
    return { title, lines: worktreeLines(thing.worktree, status, width) };
  }
  if ('commit' in thing) {
    const { hash, subject, author, committedAt } = thing.commit;
    const about = [...wrap(subject, width, { tone: 'strong' }), muted(`${author}  ${dayAndTime(committedAt)}`)];
    return diffPreview(`Commit ${shortHash(hash)}`, about, cache.later(reads.diff, hash), width);
  }
  const { change } = thing;
  const stamp = `${status?.head} ${cache.now(reads.fileStamp, change.path)}`;
  return diffPreview(
    change.kind.charAt(0).toUpperCase() + change.kind.slice(1),
    [],
    cache.later(reads.diff, change, stamp),
    width,
  );
}

const listing: Listing<Thing> = {
  title: 'Repo',
  share: 0.36,
  rows,
  line,
  preview,
  text: (thing) => {
    if ('change' in thing) return `${thing.change.path} ${thing.change.kind}`;
    if ('commit' in thing) return `${thing.commit.hash} ${thing.commit.subject} ${thing.commit.author}`;
    return `${basename(thing.worktree.root)} ${thing.worktree.branch ?? ''}`;
  },
  empty: ({ cache }) => {
    const { value, error } = cache.later(reads.status);
    if (error) return { heading: error.message, text: error.hint, keys: [['r', 'try again']] };
    if (value !== null) return undefined;
    return {
      heading: 'This folder is not a Git repository',
      text: 'Tasks, checkpoints and switching all work without one.',
      keys: [
        ['c', 'checkpoint the folder'],
        ['4', 'see what changed between checkpoints'],
      ],
    };
  },
};

export const repo: Screen = {
  id: 'repo',
  title: 'Repo',
  listing,
  bindings: [
    {
      keys: ['enter'],
      description: 'Read the diff in the whole window',
      run: ({ view }) => view.move({ zoomed: true, focus: 'preview' }),
    },
  ],
};
