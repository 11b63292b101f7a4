import { BLANK, joinLines, type Line, type Lines, span } from '../../components/line.ts';
import { wrap } from '../../components/wrap.ts';
import type { FileChange } from '../../src/domain/repo.ts';
import { describeKept, type KeptPath, type RestorePlan } from '../../src/domain/restore.ts';
import { count, oneLine } from '../../src/domain/text.ts';
import { memoLast } from '../../store/memo.ts';
import { below } from './diff-preview.ts';
import { dayAndTime, muted, pathLine, warningLines } from './labels.ts';
import { checkpointName } from './moments.ts';

const KEPT_NAMED = 2;
const VERB_WIDTH = 7;

/** Empty, or with a space before it. */
export function keptSentence(kept: readonly KeptPath[]): string {
  if (kept.length === 0) return '';
  const more = kept.length > KEPT_NAMED ? ` and ${kept.length - KEPT_NAMED} more` : '';
  return ` Kept: ${kept.slice(0, KEPT_NAMED).map(describeKept).join(', ')}${more}.`;
}

export function stepLine({ kind, path }: FileChange, width: number): Line {
  const verb = kind === 'deleted' ? span('delete ', 'bad') : span('write  ', kind === 'added' ? 'good' : 'warning');
  return [verb, ...pathLine(path, width - VERB_WIDTH)];
}

export function planSummary({ checkpoint, changes, kept, warnings }: RestorePlan, width: number): Line[] {
  const deleted = changes.filter(({ kind }) => kind === 'deleted').length;
  const tally = Object.entries({ writes: changes.length - deleted, deletes: deleted, keeps: kept.length })
    .filter(([, amount]) => amount > 0)
    .map(([verb, amount]) => `${verb} ${count(amount, 'file')}`);
  const skipped = checkpoint.skipped.map(({ path, reason }) => `${oneLine(path)} (${reason})`).join(', ');
  return [
    joinLines([muted(dayAndTime(checkpoint.createdAt)), [span(checkpointName(checkpoint))]]),
    [span(`It ${tally.join(', ')}.`, 'strong')],
    ...(skipped ? wrap(`Not in this checkpoint: ${skipped}`, width, { tone: 'muted', maxRows: 2 }) : []),
    ...warnings.flatMap((warning) => warningLines(warning, width)),
    BLANK,
  ];
}

/** What is kept and deleted comes first: a long list of writes would push it out of view. */
export const planLines = memoLast(({ changes, kept }: RestorePlan, width: number): Lines => {
  const ordered = changes.toSorted((a, b) => Number(b.kind === 'deleted') - Number(a.kind === 'deleted'));
  return below(
    kept.flatMap((path) => wrap(describeKept(path), width, { lead: muted('keep   ') })),
    { length: ordered.length, slice: (start, end) => ordered.slice(start, end).map((step) => stepLine(step, width)) },
  );
});
