import type { Line } from '../../components/line.ts';
import type { Moment } from '../../src/core/project/history.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import type { Checkpoint } from '../../src/domain/checkpoint.ts';
import type { Handoff } from '../../src/domain/handoff.ts';
import type { Entry } from '../../src/domain/journal.ts';
import { shortHash } from '../../src/domain/repo.ts';
import { describeEnd } from '../../src/domain/session.ts';
import { oneLine } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { reads } from '../../store/reads.ts';
import { taskName } from '../actions/task.ts';
import type { Preview } from '../listing.ts';
import { chosenComparison, comparisonPreview } from './comparison.ts';
import { below } from './diff-preview.ts';
import { entryLine, section } from './entries.ts';
import type { Fold } from './folds.ts';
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

function skippedField({ skipped }: Checkpoint, width: number): Line[] {
  return field('Skipped', skipped.map(({ path, reason }) => `${oneLine(path)} (${reason})`).join('\n'), width);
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
    return comparisonPreview(dashboard, { from: first.id, to: last.id }, { title, about, width });
  }
  const why = session.status === 'running' ? 'Its changes show here after a checkpoint.' : 'Its changes are unknown.';
  return { title, lines: [...about, [], muted(why)] };
}

function checkpointPreview(dashboard: Dashboard, id: number, width: number): Preview {
  const chosen = chosenComparison(dashboard, id, width);
  if (chosen) return chosen;
  const checkpoint = dashboard.cache.now(reads.checkpoint, id);
  const { previous, head, branch, kind } = checkpoint;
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
    ...skippedField(checkpoint, width),
    ...field('Since', previous && `checkpoint ${previous.id}`, width),
    ...journalLines(checkpoint.entries),
  ];
  if (previous) return comparisonPreview(dashboard, { from: previous.id, to: id }, { title, about, width });
  return { title, lines: [...about, [], muted("This is the task's first checkpoint.")] };
}

export function foldPreview(dashboard: Dashboard, { newest, oldest, size }: Fold, width: number): Preview {
  const chosen = chosenComparison(dashboard, newest.id, width);
  if (chosen) return chosen;
  const { previous } = dashboard.cache.now(reads.checkpoint, oldest.id);
  const about = [
    ...taskField(dashboard, newest.taskId, width),
    ...field('First', `checkpoint ${oldest.id} (${dayAndTime(oldest.createdAt)})`, width),
    ...field('Last', `checkpoint ${newest.id} (${dayAndTime(newest.createdAt)})`, width),
    ...skippedField(newest, width),
  ];
  const title = `${size} turns of session ${newest.sessionId}`;
  return comparisonPreview(dashboard, { from: (previous ?? oldest).id, to: newest.id }, { title, about, width });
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
