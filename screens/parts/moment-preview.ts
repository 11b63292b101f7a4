import type { Line } from '../../components/line.ts';
import type { Moment } from '../../src/core/project/history.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import type { Handoff } from '../../src/domain/handoff.ts';
import type { Entry } from '../../src/domain/journal.ts';
import { type Diff, shortHash } from '../../src/domain/repo.ts';
import { describeEnd } from '../../src/domain/session.ts';
import type { Answer } from '../../store/cache.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { taskName } from '../actions/task.ts';
import type { Preview } from '../listing.ts';
import { below, diffPreview } from './diff-preview.ts';
import { entryLine, section } from './entries.ts';
import { dayAndTime, field, muted, sessionLength } from './labels.ts';
import { checkpointName } from './moments.ts';
import { transcriptLines } from './transcript-lines.ts';

/** The diff has to stay within reach below them. Screen 2 has them all. */
const NEWEST_ENTRIES = 20;

function journalLines(entries: readonly Entry[]): Line[] {
  return section('Journal', entries.slice(-NEWEST_ENTRIES).map(entryLine), entries.length);
}

function taskField({ cache }: Dashboard, id: number, width: number): Line[] {
  return field('Task', taskName(cache.now(reads.task, id)), width, 1);
}

function snapshotDiff({ cache }: Dashboard, from: string, to: string): Answer<Diff> {
  const answer = cache.later(reads.snapshotDiff, from, to);
  // The last moment's diff would pass for this one's.
  return answer.current ? answer : { current: false };
}

function delivery({ status, deliveredBy, bytes }: Handoff): string {
  const outcomes = {
    delivered: `delivered ${deliveredBy === 'mcp' ? 'over MCP' : `by a ${deliveredBy}`}`,
    prepared: 'not yet delivered',
    offered: 'offered as a file',
    missed: 'never delivered',
  };
  return `${bytes} bytes, ${outcomes[status]}`;
}

function sessionPreview(dashboard: Dashboard, id: number, width: number): Preview {
  const session = dashboard.cache.now(reads.session, id);
  const { firstCheckpoint: first, lastCheckpoint: last, handoff } = session;
  const title = `Session ${id}, ${providerLabel(session.provider)}`;
  const length = sessionLength(session);
  const about = [
    ...taskField(dashboard, session.taskId, width),
    ...field('Started', dayAndTime(session.startedAt), width),
    ...field('Outcome', `${describeEnd(session)}${length ? ` (${length})` : ''}`, width),
    ...field('Brief', handoff && delivery(handoff), width),
    ...field('Native id', session.conversations.at(-1)?.nativeId, width, 1),
  ];
  // baton took no checkpoints around an adopted session, so its log is all there is to show.
  if (dashboard.view.getState().transcripts || session.status === 'adopted') {
    return { title, lines: below(about, transcriptLines(dashboard, id, width)) };
  }
  about.push(...journalLines(session.entries));
  if (first?.kind === 'start' && last && last.id !== first.id) {
    return diffPreview(title, about, snapshotDiff(dashboard, first.tree, last.tree), width);
  }
  const why = session.status === 'running' ? 'Its changes show here after a checkpoint.' : 'Its changes are unknown.';
  return { title, lines: [...about, [], muted(why)] };
}

function checkpointPreview(dashboard: Dashboard, id: number, width: number): Preview {
  const checkpoint = dashboard.cache.now(reads.checkpoint, id);
  const { previous, head, branch, kind, skipped } = checkpoint;
  const title = `Checkpoint ${id}`;
  const about = [
    ...taskField(dashboard, checkpoint.taskId, width),
    ...field(
      'Taken',
      `${dayAndTime(checkpoint.createdAt)}${kind === 'manual' ? '' : `, ${checkpointName(checkpoint)}`}`,
      width,
    ),
    ...field('Note', checkpoint.note, width, 6),
    ...field('Git', [branch, head && shortHash(head)].filter(Boolean).join(' at '), width),
    ...field('Skipped', skipped.map(({ path, reason }) => `${path} (${reason})`).join('\n'), width),
    ...field('Since', previous && `checkpoint ${previous.id}`, width),
    ...journalLines(checkpoint.entries),
  ];
  if (previous) return diffPreview(title, about, snapshotDiff(dashboard, previous.tree, checkpoint.tree), width);
  return { title, lines: [...about, [], muted("This is the task's first checkpoint.")] };
}

function handoffPreview(dashboard: Dashboard, handoff: Handoff, width: number): Preview {
  const party = (provider: string, session: number | null): string => `${providerLabel(provider)}, session ${session}`;
  const lines = [
    ...taskField(dashboard, handoff.taskId, width),
    ...field(
      'From',
      handoff.fromProvider ? party(handoff.fromProvider, handoff.fromSessionId) : 'no earlier session',
      width,
    ),
    ...field('To', party(handoff.toProvider, handoff.toSessionId), width),
    ...field('Prepared', dayAndTime(handoff.createdAt), width),
    ...field('Brief', delivery(handoff), width),
    ...field('Note', handoff.note, width),
  ];
  return { title: `Handoff ${handoff.id}`, lines };
}

export function momentPreview(dashboard: Dashboard, moment: Moment, width: number): Preview {
  if (moment.type === 'session') return sessionPreview(dashboard, moment.session.id, width);
  if (moment.type === 'checkpoint') return checkpointPreview(dashboard, moment.checkpoint.id, width);
  return handoffPreview(dashboard, moment.handoff, width);
}
