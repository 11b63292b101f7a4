import { changesBetween, diffBetween } from '../src/core/checkpoints/compare.ts';
import { showCheckpoint } from '../src/core/checkpoints/read.ts';
import { readHistory } from '../src/core/project/history.ts';
import { readOverview } from '../src/core/project/overview.ts';
import type { Project } from '../src/core/project/project.ts';
import { listWorktrees, showCommitDiff, showFileDiff } from '../src/core/repo/browse.ts';
import { readRepoStatus, readTaskCommits } from '../src/core/repo/read.ts';
import { fileStamp, worktreesStamp } from '../src/core/repo/stamp.ts';
import { showSession } from '../src/core/sessions/read.ts';
import { listTasks, showTask } from '../src/core/tasks/read.ts';
import type { RepoStatus, UncommittedChange } from '../src/domain/repo.ts';
import { now } from '../src/system/clock.ts';
import type { Read, Renewal } from './cache.ts';

function read<Args extends unknown[], Value>(
  renewal: Renewal,
  load: (project: Project, ...args: Args) => Value,
): Read<Args, Value> {
  return { renewal, load };
}

const RECENT_MOMENTS = 200;

/**
 * Everything that the dashboard shows. A read is also made again when its arguments change, so one that is costly
 * takes a cheap stamp of what it depends on (the `_` parameters) instead of being polled.
 * Modules that the first frame does not need are loaded on use.
 */
export const reads = {
  minute: read('tick', () => now().slice(0, 16)),
  overview: read('write', readOverview),
  tasks: read('write', (project) => listTasks(project)),
  task: read('write', (project, id: number) => showTask(project, id)),
  recent: read('write', (project, taskId: number) => readHistory(project, { taskId, limit: RECENT_MOMENTS })),
  history: read('write', (project) => readHistory(project)),
  session: read('write', showSession),
  checkpoint: read('write', showCheckpoint),
  snapshotChanges: read('request', (project, from: string, to: string) =>
    changesBetween(project, { tree: from }, { tree: to }),
  ),
  snapshotDiff: read('request', (project, from: string, to: string) =>
    diffBetween(project, { tree: from }, { tree: to }),
  ),

  status: read('worktree', readRepoStatus),
  commits: read('request', (project, baseCommit: string | null, _head: string | null) =>
    readTaskCommits(project, { baseCommit }),
  ),
  worktreesStamp: read('tick', worktreesStamp),
  worktrees: read('request', (project, _stamp: string, _branch: string | null, _head: string | null) =>
    listWorktrees(project),
  ),
  fileStamp: read('tick', fileStamp),
  diff: read('request', (project, of: UncommittedChange | string, _stamp?: string) =>
    typeof of === 'string' ? showCommitDiff(project, of) : showFileDiff(project, of),
  ),

  brief: read('write', async (project, taskId: number, provider: string | undefined, _status?: RepoStatus | null) =>
    (await import('../src/core/handoffs/preview.ts')).previewBrief(project, { taskId, provider }),
  ),
  choices: read('write', async (project) =>
    (await import('../src/core/providers/choices.ts')).listProviderChoices(project),
  ),
  hooks: read('request', async (project) => (await import('../src/core/hooks/states.ts')).readHookStates(project)),
  probes: read('request', async (project) => (await import('../src/core/providers/probe.ts')).probeProviders(project)),
};
