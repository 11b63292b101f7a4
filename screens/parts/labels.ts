import { cells, trailing } from '../../components/cells.ts';
import { fill, type Line, type Span, span } from '../../components/line.ts';
import type { Tone } from '../../components/theme.ts';
import { wrap } from '../../components/wrap.ts';
import type { ChangeKind, FileChange } from '../../src/domain/repo.ts';
import type { Session } from '../../src/domain/session.ts';
import { oneLine } from '../../src/domain/text.ts';
import { duration } from '../../src/domain/time.ts';
import { now } from '../../src/system/clock.ts';

const LABEL_WIDTH = 11;
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export function heading(text: string, amount?: number): Line {
  return [span(text, 'strong'), span(amount === undefined ? '' : `  ${amount}`, 'muted')];
}

export function muted(text: string): Line {
  return [span(text, 'muted')];
}

export function warningLines(text: string, width: number): Line[] {
  return wrap(text, width, { lead: [span('! ', 'warning')], tone: 'warning' });
}

/** A label and its value, which wraps beside it. Nothing when there is no value. */
export function field(label: string, value: string | null | undefined, width: number, maxRows?: number): Line[] {
  return value ? wrap(value, width, { lead: fill(muted(label), LABEL_WIDTH), maxRows }) : [];
}

/** Local time. `Intl` is slow to start, and the first frame shows times. */
export function clockTime(time: string): string {
  return new Date(time).toTimeString().slice(0, 5);
}

export function dayName(time: string): string {
  const date = new Date(time);
  const today = new Date(now());
  if (date.toDateString() === today.toDateString()) return 'Today';
  const year = date.getFullYear() === today.getFullYear() ? '' : ` ${date.getFullYear()}`;
  return `${date.getDate()} ${MONTHS[date.getMonth()]}${year}`;
}

export function dayAndTime(time: string): string {
  return `${dayName(time)}, ${clockTime(time)}`;
}

/** How long it ran, or has run. Empty when nobody saw it end. */
export function sessionLength({ status, startedAt, endedAt }: Session): string {
  const end = status === 'running' ? now() : endedAt;
  if (!end) return '';
  const length = Date.parse(end) - Date.parse(startedAt);
  // Frames follow the clock by the minute.
  return status === 'running' && length < 60_000 ? '<1m' : duration(length);
}

export function sessionMark({ status, exitCode, signal }: Session): Span {
  if (status === 'running') return span('●', 'agent');
  if (status === 'adopted') return span('○', 'agent');
  if (status === 'lost') return span('?', 'warning');
  return status === 'failed' || exitCode || signal ? span('×', 'bad') : span('✓', 'good');
}

const CHANGES: Record<ChangeKind, [letter: string, tone: Tone]> = {
  added: ['A', 'good'],
  modified: ['M', 'warning'],
  deleted: ['D', 'bad'],
  renamed: ['R', 'accent'],
  untracked: ['?', 'good'],
  conflicted: ['!', 'bad'],
};

/** A long path loses its start, since the file's name says most. */
export function pathLine(path: string, width: number): Line {
  const whole = oneLine(path);
  const shown = cells(whole) > width ? `…${trailing(whole, width - 1)}` : whole;
  const nameAt = shown.lastIndexOf('/', shown.length - 2) + 1;
  return [span(shown.slice(0, nameAt), 'muted'), span(shown.slice(nameAt))];
}

export function changeLine({ kind, path }: FileChange, width: number): Line {
  const [letter, tone] = CHANGES[kind];
  return [span(`${letter} `, tone), ...pathLine(path, width - 2)];
}
