import { fill, type Line, type Span, spaces, span, spread } from '../../components/line.ts';
import type { Moment } from '../../src/core/project/history.ts';
import type { Session } from '../../src/domain/session.ts';
import { now } from '../../src/system/clock.ts';
import { dayAndTime, muted, sessionMark } from './labels.ts';

/** The least that a session takes: a stroke, its end mark and a gap. */
const LEAST_CELLS = 3;

function endOf({ status, startedAt, endedAt }: Session): string {
  return status === 'running' ? now() : (endedAt ?? startedAt);
}

const lengthOf = (session: Session): number => Math.max(1, Date.parse(endOf(session)) - Date.parse(session.startedAt));

function stretch(session: Session, moments: readonly Moment[], width: number): Span[] {
  const cells = Array<Span>(width - 1).fill(span('━', 'agent'));
  for (const moment of moments) {
    if (moment.type !== 'checkpoint' || moment.checkpoint.kind !== 'manual') continue;
    const part = (Date.parse(moment.at) - Date.parse(session.startedAt)) / lengthOf(session);
    if (part >= 0 && part < 1) cells[Math.floor(part * cells.length)] = span('◆', 'accent');
  }
  return [...cells, sessionMark(session)];
}

/** A lane per provider: who had the task, for how long, and the checkpoints. The time between sessions is left out. */
export function laneLines(moments: readonly Moment[], width: number): Line[] {
  const all = moments.flatMap((moment) => (moment.type === 'session' ? [moment.session] : [])).reverse();
  const labelWidth = Math.max(0, ...all.map(({ provider }) => provider.length)) + 1;
  const length = width - labelWidth;
  const sessions = all.slice(-Math.floor(length / LEAST_CELLS));
  const [first, last] = [sessions[0], sessions.at(-1)];
  if (!first || !last) return [];

  const total = sessions.reduce((sum, session) => sum + lengthOf(session), 0);
  const spare = length - sessions.length * LEAST_CELLS;
  const widths = sessions.map((session) => LEAST_CELLS - 1 + Math.floor((spare * lengthOf(session)) / total));
  const lanes = [...new Set(sessions.map(({ provider }) => provider))].map((name): Line => {
    const cells = sessions.flatMap((session, index) => {
      const own = widths[index] ?? 1;
      return session.provider === name ? [...stretch(session, moments, own), spaces(1)] : [spaces(own + 1)];
    });
    return [...fill([span(name)], labelWidth), ...merged(cells)];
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
