import { type Line, type Span, span, spread } from '../../components/line.ts';
import type { Moment } from '../../src/core/project/history.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import type { Checkpoint } from '../../src/domain/checkpoint.ts';
import type { Handoff } from '../../src/domain/handoff.ts';
import { clip, oneLine } from '../../src/domain/text.ts';
import { muted, sessionLength, sessionMark } from './labels.ts';

const DELIVERY: Record<Handoff['status'], Span> = {
  prepared: span('… waiting', 'muted'),
  delivered: span('✓', 'good'),
  offered: span('offered', 'muted'),
  missed: span('! missed', 'warning'),
};

export function checkpointName({ id, kind, note, sessionId }: Checkpoint): string {
  if (kind === 'manual') return note ? oneLine(clip(note, 400)) : `Checkpoint ${id}`;
  const names: Record<typeof kind, string> = {
    start: `before session ${sessionId}`,
    exit: `after session ${sessionId}`,
    turn: `a turn of session ${sessionId}`,
    compaction: 'before a compaction',
    safety: 'before a restore',
    recovery: `recovered session ${sessionId}`,
    imported: 'imported',
  };
  return names[kind];
}

export function momentLine(moment: Moment, width: number): Line {
  if (moment.type === 'session') {
    const { session } = moment;
    const name = [span('● ', 'agent'), span(providerLabel(session.provider), 'strong')];
    if (session.status === 'adopted') return spread(name, muted('adopted'), width);
    const end = session.status === 'running' ? span('now', 'agent') : sessionMark(session);
    return spread(name, [...muted(`${sessionLength(session)} `), end], width);
  }
  if (moment.type === 'handoff') {
    const { toProvider, status } = moment.handoff;
    return spread([span('→ ', 'accent'), span(`brief to ${providerLabel(toProvider)}`)], [DELIVERY[status]], width);
  }
  const name = checkpointName(moment.checkpoint);
  return moment.checkpoint.kind === 'manual' ? [span('◆ ', 'accent'), span(name)] : muted(`◇ ${name}`);
}
