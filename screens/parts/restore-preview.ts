import { type Line, span, spread } from '../../components/line.ts';
import type { Restore } from '../../src/domain/restore.ts';
import { count } from '../../src/domain/text.ts';
import type { Preview } from '../listing.ts';
import { section } from './entries.ts';
import { dayAndTime, field, muted, pathLine } from './labels.ts';

export interface Restored {
  type: 'restore';
  at: string;
  restore: Restore;
}

const OUTCOMES: Record<Restore['status'], string> = {
  done: 'done',
  open: 'unfinished; R offers to finish or undo it',
  abandoned: 'stopped, and taken back',
};

export function restoreLine({ checkpointId, undoes, status }: Restore, width: number): Line {
  const name = [
    span('← ', 'warning'),
    span(undoes === null ? `restored checkpoint ${checkpointId}` : 'undid a restore'),
  ];
  if (status === 'done') return name;
  return spread(name, status === 'open' ? [span('!', 'warning')] : muted('undone'), width);
}

export function restorePreview(restore: Restore, width: number): Preview {
  const { files, total, sessions } = restore.rolledBack;
  const rest = total > files.length ? [muted(`and ${count(total - files.length, 'more file')}`)] : [];
  const lines = [
    ...field('When', dayAndTime(restore.startedAt), width),
    ...field('Outcome', OUTCOMES[restore.status], width),
    ...field('Took back', sessions.map(({ id, label }) => `${label}'s work in session ${id}`).join(', '), width),
    ...field('Before it', `checkpoint ${restore.safetyId}; restoring that undoes it`, width),
    ...section('Files', [...files.map((path) => pathLine(path, width)), ...rest], total),
  ];
  return { title: `Restore of checkpoint ${restore.checkpointId}`, lines };
}
