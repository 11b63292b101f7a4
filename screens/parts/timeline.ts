import { type Line, lineText, span, spread } from '../../components/line.ts';
import { textOf } from '../../components/line-editor.ts';
import { wrap } from '../../components/wrap.ts';
import type { Moment } from '../../src/core/project/history.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import type { NativeConversation } from '../../src/domain/log/events.ts';
import type { Restore } from '../../src/domain/restore.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { memoLast } from '../../store/memo.ts';
import { describeError } from '../../store/notice.ts';
import { reads } from '../../store/reads.ts';
import type { View } from '../../store/view.ts';
import type { ListRow, Preview } from '../listing.ts';
import { LOGS_OFF, logsAreOff, requestStart } from './conversations.ts';
import { below } from './diff-preview.ts';
import { type Fold, foldTurns, type Turn } from './folds.ts';
import { type Found, hitLine, hitPreview, type Remark, remarkRow } from './hits.ts';
import { clockTime, dayAndTime, dayName, field, heading, muted, warningLines } from './labels.ts';
import { foldPreview, momentPreview } from './moment-preview.ts';
import { checkpointName, momentLine } from './moments.ts';
import { type Restored, restoreLine, restorePreview } from './restore-preview.ts';
import { transcriptLines } from './transcript-lines.ts';

type Dated = Moment | Turn | Fold | Restored | { type: 'conversation'; at: string; conversation: NativeConversation };

/** A row of screen 4. */
export type TimelineItem = Dated | Found | Remark;

const REQUEST_LENGTH = 400;

export function keyOf(item: Dated): string {
  if (item.type === 'fold') return `turns ${item.oldest.id}`;
  if (item.type === 'restore') return `restore ${item.restore.id}`;
  if (item.type === 'conversation') return `conversation ${item.conversation.nativeId}`;
  if (item.type === 'session') return `session ${item.session.id}`;
  return item.type === 'handoff' ? `handoff ${item.handoff.id}` : `checkpoint ${item.checkpoint.id}`;
}

const toRows = memoLast(
  (
    moments: Moment[],
    restores: Restore[],
    conversations: NativeConversation[] | undefined,
    problem: string | undefined,
    unfolded: readonly number[] | null,
  ) => {
    const natives = (conversations ?? []).map(
      (conversation): Dated => ({ type: 'conversation', at: conversation.updatedAt, conversation }),
    );
    const restored = restores.map((restore): Dated => ({ type: 'restore', at: restore.startedAt, restore })).reverse();
    const items = [...restored, ...moments, ...natives].sort((a, b) => Number(a.at < b.at) - Number(a.at > b.at));
    const rows: ListRow<TimelineItem>[] = [];
    let dayStart = Number.POSITIVE_INFINITY;
    for (const item of unfolded ? foldTurns(items, unfolded) : items) {
      if (Date.parse(item.at) < dayStart) {
        dayStart = new Date(item.at).setHours(0, 0, 0, 0);
        rows.push({ label: () => heading(dayName(item.at)) });
      }
      rows.push({ key: keyOf(item), value: item });
    }
    return problem ? [...rows, remarkRow(problem, true)] : rows;
  },
);

/** All that baton recorded, and this worktree's conversations outside any task, newest first. */
export function timelineRows(dashboard: Dashboard): ListRow<TimelineItem>[] {
  const { value, error } = dashboard.cache.later(reads.conversations);
  const problem = error ? describeError(error) : logsAreOff(dashboard) ? LOGS_OFF : undefined;
  const { cache, view } = dashboard;
  // A filter has to find what a fold would hide.
  const unfolded = textOf(view.place().filter).trim() ? null : view.getState().unfolded;
  return toRows(cache.now(reads.history), cache.now(reads.restores), value, problem, unfolded);
}

function recordLine(item: Exclude<Dated, { type: 'conversation' }>, width: number, marked?: View['against']): Line {
  if (item.type === 'restore') return restoreLine(item.restore, width);
  if (item.type !== 'fold' && item.type !== 'checkpoint') return momentLine(item, width);
  const { id } = item.type === 'fold' ? item.newest : item.checkpoint;
  const label = id === marked ? [span('marked', 'match')] : muted(String(id));
  if (item.type === 'fold')
    return spread(
      [span(item.open ? '▾ ' : '▸ ', 'accent'), ...muted(`${item.size} turns`)],
      item.open ? [] : label,
      width,
    );
  return spread('fold' in item ? muted('  ◇ turn') : momentLine(item, width), label, width);
}

export function timelineLine(item: TimelineItem, width: number, { view }: Dashboard): Line {
  if (item.type === 'hit') return hitLine(item, width);
  if (item.type === 'remark') return item.warns ? [span(`! ${item.text}`, 'warning')] : muted(item.text);
  const time = muted(`${clockTime(item.at)} `);
  if (item.type !== 'conversation') return [...time, ...recordLine(item, width - 6, view.getState().against)];
  const { conversation } = item;
  return [...time, span(`○ ${conversation.provider} `, 'agent'), span(requestStart(conversation, width))];
}

/** What the filter looks through. */
export function timelineText(item: TimelineItem): string {
  if (item.type === 'hit' || item.type === 'remark') return '';
  if (item.type === 'conversation') {
    const { conversation } = item;
    return `${keyOf(item)} ${providerLabel(conversation.provider)} ${requestStart(conversation, REQUEST_LENGTH)}`;
  }
  return `${keyOf(item)} ${item.type === 'checkpoint' ? checkpointName(item.checkpoint) : lineText(recordLine(item, 60))}`;
}

function conversationPreview(dashboard: Dashboard, conversation: NativeConversation, width: number): Preview {
  const { provider, nativeId, startedAt } = conversation;
  const about = [
    ...field('Task', 'none yet; press a to adopt it', width),
    ...field('Started', `${dayAndTime(startedAt)}, without baton`, width),
    ...field('Native id', nativeId, width, 1),
  ];
  const lines = below(about, transcriptLines(dashboard, nativeId, width));
  return { title: `${providerLabel(provider)}'s conversation`, lines };
}

export function timelinePreview(dashboard: Dashboard, item: TimelineItem, width: number): Preview {
  if (item.type === 'hit') return hitPreview(item, width);
  if (item.type === 'conversation') return conversationPreview(dashboard, item.conversation, width);
  if (item.type === 'fold') return foldPreview(dashboard, item, width);
  if (item.type === 'restore') return restorePreview(item.restore, width);
  if (item.type !== 'remark') return momentPreview(dashboard, item, width);
  return {
    title: 'Logs',
    lines: item.warns ? warningLines(item.text, width) : wrap(item.text, width, { tone: 'muted' }),
  };
}
