import { changesBetween } from '../src/core/checkpoints/compare.ts';
import type { AuthoredChange, CheckpointDiff } from '../src/core/checkpoints/diff.ts';
import { showCheckpoint } from '../src/core/checkpoints/read.ts';
import type { SessionRef } from '../src/core/conversations/transcript.ts';
import { readHistory } from '../src/core/project/history.ts';
import { readOverview } from '../src/core/project/overview.ts';
import type { Project } from '../src/core/project/project.ts';
import type { ProviderReport } from '../src/core/providers/probe.ts';
import { listWorktrees, showCommitDiff, showFileDiff } from '../src/core/repo/browse.ts';
import { readRepoStatus, readTaskCommits } from '../src/core/repo/read.ts';
import { changesStamp, fileStamp, worktreesStamp } from '../src/core/repo/stamp.ts';
import { listRestores } from '../src/core/restore/list.ts';
import { showSession } from '../src/core/sessions/read.ts';
import { listTasks, showTask } from '../src/core/tasks/read.ts';
import type { UncommittedChange } from '../src/domain/repo.ts';
import type { Session } from '../src/domain/session.ts';
import { now } from '../src/system/clock.ts';
import type { Read, Renewal, Scan } from './cache.ts';

function read<Args extends unknown[], Value>(
  renewal: Renewal | Renewal[],
  load: (project: Project, ...args: Args) => Value,
): Read<Args, Value> {
  return { renewal, load };
}

function scan<Args extends unknown[], Value>(renewal: Renewal[], run: Scan<Args, Value>['scan']): Scan<Args, Value> {
  return { renewal, scan: run };
}

export const USAGE_DAYS = 30;
const RECENT_MOMENTS = 200;
const NEWEST_CONVERSATIONS = 200;
const BEST_HITS = 200;
/** A held key passes over checkpoints without starting Git for each. */
const KEY_REPEAT_MS = 60;

export interface Comparison extends CheckpointDiff {
  changes: (AuthoredChange & { by: string })[];
}

async function compare(
  project: Project,
  _signal: AbortSignal,
  from: number,
  to?: number,
  _stamp?: string,
): Promise<Comparison> {
  const { describeCause, diffCheckpoints } = await import('../src/core/checkpoints/diff.ts');
  const diff = await diffCheckpoints(project, { from, to });
  return { ...diff, changes: diff.changes.map((change) => ({ ...change, by: describeCause(change) })) };
}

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
  comparison: { ...scan(['request'], compare), restMs: KEY_REPEAT_MS },
  restores: read('write', listRestores),
  // The process that dies in a restore writes nothing more, so this follows the worktree too.
  interrupted: read(['write', 'worktree'], async (project) =>
    (await import('../src/core/restore/interrupted.ts')).findInterruptedRestore(project),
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

  changesStamp: read('worktree', changesStamp),
  checks: read('write', async (project, taskBegan: string | undefined, _stamp: string) =>
    (await import('../src/core/checks/read.ts')).readChecks(project, taskBegan ? { createdAt: taskBegan } : null),
  ),
  observed: read('log', async (project, taskId: number, _session: Session) =>
    (await import('../src/core/checks/observed.ts')).readObservedResults(project, taskId),
  ),

  readsLogs: read('request', async ({ location }) => {
    const { loadSettings } = await import('../src/core/project/settings.ts');
    return (await loadSettings(location.root)).readLogs;
  }),
  outside: read(['write', 'outside'], async (project) =>
    (await import('../src/core/conversations/outside.ts')).findOutsideConversation(project),
  ),
  conversations: read(['write', 'outside'], async (project) =>
    (await import('../src/core/conversations/native.ts')).listNativeConversations(project, {
      limit: NEWEST_CONVERSATIONS,
    }),
  ),
  transcript: scan(['log', 'outside'], async (project, signal, ref: SessionRef) =>
    (await import('../src/core/conversations/abridge.ts')).abridgeTranscript(project, ref, signal),
  ),
  // Not renewed as logs grow: hits would move under the cursor.
  hits: scan(['request'], async (project, signal, query: string, taskId: number | undefined) =>
    (await import('../src/core/conversations/search.ts')).searchHistory(
      project,
      { query, taskId, limit: BEST_HITS },
      signal,
    ),
  ),

  brief: read(
    ['write', 'log'],
    async (project, taskId: number | undefined, provider: string | undefined, _stamp: unknown) => {
      const { previewBrief } = await import('../src/core/handoffs/preview.ts');
      const { describeOmission } = await import('../src/domain/brief/frame.ts');
      const brief = await previewBrief(project, { taskId, provider });
      return { ...brief, omissions: brief.omissions.map(describeOmission) };
    },
  ),
  choices: read(['write', 'log', 'outside', 'minute'], async (project) =>
    (await import('../src/core/providers/choices.ts')).listProviderChoices(project),
  ),
  hooks: read('request', async (project) => (await import('../src/core/hooks/states.ts')).readHookStates(project)),
  usage: scan(['minute', 'request'], async (project, signal, _session: string) =>
    (await import('../src/core/usage/read.ts')).readUsage(project, { days: USAGE_DAYS, signal }),
  ),
};

const probes = new Map<string, Read<[], Promise<ProviderReport | undefined>>>();

/** A read for each provider, so that one that hangs keeps no other's answer back. */
export function probeRead(name: string): Read<[], Promise<ProviderReport | undefined>> {
  const probe =
    probes.get(name) ??
    read('request', async ({ location }) => {
      const [{ loadSettings }, { listProviders }, { probeProvider }] = await Promise.all([
        import('../src/core/project/settings.ts'),
        import('../src/core/providers/known.ts'),
        import('../src/core/providers/probe.ts'),
      ]);
      const settings = await loadSettings(location.root);
      const provider = listProviders(settings).find((one) => one.name === name);
      return provider && probeProvider(provider, settings);
    });
  probes.set(name, probe);
  return probe;
}
