import { fill, type Line, type Span, spaces, span, spread } from '../../components/line.ts';
import { clamp } from '../../components/scroll.ts';
import type { Moment } from '../../src/core/project/history.ts';
import { now } from '../../src/system/clock.ts';
import { dayAndTime, muted, sessionMark } from './labels.ts';

/** A lane per provider, from the first of the moments to the last: who had the task when, and the checkpoints. */
export function laneLines(moments: readonly Moment[], width: number): Line[] {
  const sessions = moments.flatMap((moment) => (moment.type === 'session' ? [moment.session] : [])).reverse();
  const [first] = sessions;
  const last = sessions.at(-1);
  if (!first || !last) return [];
  const endOf = (session: typeof first): string =>
    session.status === 'running' ? now() : (session.endedAt ?? session.startedAt);
  const names = [...new Set(sessions.map(({ provider }) => provider))];
  const labelWidth = Math.max(...names.map((name) => name.length)) + 1;
  const length = width - labelWidth;
  const [start, end] = [Date.parse(first.startedAt), Date.parse(endOf(last))];
  const column = (time: string): number =>
    clamp(Math.round(((Date.parse(time) - start) / Math.max(1, end - start)) * (length - 1)), 0, length - 1);

  const lanes = names.map((name): Line => {
    const lane = Array<Span>(length).fill(span('┄', 'muted'));
    const own = sessions.filter(({ provider }) => provider === name);
    for (const session of own) lane.fill(span('━', 'agent'), column(session.startedAt), column(endOf(session)));
    for (const moment of moments) {
      if (moment.type !== 'checkpoint' || moment.checkpoint.kind !== 'manual') continue;
      if (own.some(({ id }) => id === moment.checkpoint.sessionId)) lane[column(moment.at)] = span('◆', 'accent');
    }
    for (const session of own) lane[column(endOf(session))] = sessionMark(session);
    return [...fill([span(name)], labelWidth), ...merged(lane)];
  });
  const until = last.status === 'running' ? 'now' : dayAndTime(endOf(last));
  return [...lanes, [spaces(labelWidth), ...spread(muted(dayAndTime(first.startedAt)), muted(until), length)]];
}

function merged(cells: readonly Span[]): Line {
  const spans: Span[] = [];
  for (const cell of cells) {
    const previous = spans.at(-1);
    if (previous?.tone === cell.tone) previous.text += cell.text;
    else spans.push({ ...cell });
  }
  return spans;
}
