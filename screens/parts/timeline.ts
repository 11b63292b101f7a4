import { type Line, lineText, span } from '../../components/line.ts';
import { wrap } from '../../components/wrap.ts';
import type { Moment } from '../../src/core/project/history.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import type { NativeConversation } from '../../src/domain/log/events.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { memoLast } from '../../store/memo.ts';
import { describeError } from '../../store/notice.ts';
import { reads } from '../../store/reads.ts';
import type { ListRow, Preview } from '../listing.ts';
import { LOGS_OFF, logsAreOff, requestStart } from './conversations.ts';
import { below } from './diff-preview.ts';
import { type Found, hitLine, hitPreview, type Remark, remarkRow } from './hits.ts';
import { clockTime, dayAndTime, dayName, field, heading, muted, warningLines } from './labels.ts';
import { momentPreview } from './moment-preview.ts';
import { checkpointName, momentLine } from './moments.ts';
import { transcriptLines } from './transcript-lines.ts';

type Dated = Moment | { type: 'conversation'; at: string; conversation: NativeConversation };

/** A row of screen 4. */
export type TimelineItem = Dated | Found | Remark;

const REQUEST_LENGTH = 400;

function keyOf(item: Dated): string {
  if (item.type === 'conversation') return `conversation ${item.conversation.nativeId}`;
  if (item.type === 'session') return `session ${item.session.id}`;
  return item.type === 'handoff' ? `handoff ${item.handoff.id}` : `checkpoint ${item.checkpoint.id}`;
}

const toRows = memoLast(
  (moments: Moment[], conversations: NativeConversation[] | undefined, problem: string | undefined) => {
    const natives = (conversations ?? []).map(
      (conversation): Dated => ({ type: 'conversation', at: conversation.updatedAt, conversation }),
    );
    const items = [...moments, ...natives].sort((a, b) => Number(a.at < b.at) - Number(a.at > b.at));
    const rows: ListRow<TimelineItem>[] = [];
    let dayStart = Number.POSITIVE_INFINITY;
    for (const item of items) {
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
  return toRows(dashboard.cache.now(reads.history), value, problem);
}

export function timelineLine(item: TimelineItem, width: number): Line {
  if (item.type === 'hit') return hitLine(item, width);
  if (item.type === 'remark') return item.warns ? [span(`! ${item.text}`, 'warning')] : muted(item.text);
  const time = muted(`${clockTime(item.at)} `);
  if (item.type !== 'conversation') return [...time, ...momentLine(item, width - 6)];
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
  return `${keyOf(item)} ${item.type === 'checkpoint' ? checkpointName(item.checkpoint) : lineText(momentLine(item, 60))}`;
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
  if (item.type !== 'remark') return momentPreview(dashboard, item, width);
  return {
    title: 'Logs',
    lines: item.warns ? warningLines(item.text, width) : wrap(item.text, width, { tone: 'muted' }),
  };
}
