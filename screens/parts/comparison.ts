import { BLANK, type Line, type Lines, lineCells, span, spread, truncate } from '../../components/line.ts';
import type { Moment } from '../../src/core/project/history.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { memoLast } from '../../store/memo.ts';
import { type Comparison, reads } from '../../store/reads.ts';
import type { Preview } from '../listing.ts';
import { below, diffPreview } from './diff-preview.ts';
import { changeLine, dayAndTime, field, heading, muted } from './labels.ts';
import { checkpointName } from './moments.ts';
import { worktreeStamp } from './worktree-stamp.ts';

/** The diff has to stay within reach below them. */
const FILES_LISTED = 200;

const byId = memoLast(
  (moments: Moment[]) =>
    new Map(
      moments.flatMap((moment) =>
        moment.type === 'checkpoint' ? [[moment.checkpoint.id, moment.checkpoint] as const] : [],
      ),
    ),
);

function fileLines({ changes }: Comparison, width: number): Lines {
  const listed = changes.slice(0, FILES_LISTED);
  const rest = changes.length > listed.length ? [muted(`  and ${changes.length - listed.length} more`)] : [];
  const row = (index: number): Line => {
    if (index < 2) return index === 0 ? BLANK : spread(heading('Files', changes.length), muted('changed by'), width);
    const change = listed[index - 2];
    if (!change) return rest[0] ?? BLANK;
    const by = truncate(
      [span(change.by, change.authors.some(({ kind }) => kind === 'session') ? 'agent' : 'muted')],
      Math.floor(width / 2),
    );
    return spread(changeLine(change, width - lineCells(by) - 1), by, width);
  };
  const length = listed.length > 0 ? listed.length + rest.length + 2 : 0;
  return {
    length,
    slice: (start, end) =>
      Array.from({ length: Math.max(0, Math.min(end, length) - start) }, (_, at) => row(start + at)),
  };
}

/** Some rows, then who changed each file from one checkpoint to another or to the working tree, then the diff. */
export function comparisonPreview(
  dashboard: Dashboard,
  ends: { from: number; to?: number },
  { title, about, width }: { title: string; about: readonly Line[]; width: number },
): Preview {
  const { from, to } = ends;
  const stamp = to === undefined ? worktreeStamp(dashboard) : undefined;
  const { value, error, current } = dashboard.cache.later(reads.comparison, from, to, stamp);
  // Another pair's diff would pass for this one's. The same pair's stays while it is read again.
  const shown = value?.from.id === from && value.to?.id === to ? value : undefined;
  const files = shown ? fileLines(shown, width) : [];
  return diffPreview(title, below(about, files), { value: shown?.patch ?? undefined, error, current }, width);
}

/** In place of a checkpoint's own changes, while one is marked or the working tree is compared. */
export function chosenComparison(dashboard: Dashboard, id: number, width: number): Preview | undefined {
  const { against } = dashboard.view.getState();
  if (against === null || against === id) return undefined;
  const ends = against === 'worktree' ? { from: id } : { from: Math.min(id, against), to: Math.max(id, against) };
  const end = (checkpointId: number): string => {
    const checkpoint = byId(dashboard.cache.now(reads.history)).get(checkpointId);
    // A prune may remove the marked one.
    return checkpoint ? `${checkpointName(checkpoint)} (${dayAndTime(checkpoint.createdAt)})` : 'pruned';
  };
  const about = [
    ...field('From', end(ends.from), width, 2),
    ...field('To', ends.to === undefined ? 'the files as they are now' : end(ends.to), width, 2),
  ];
  const title = ends.to === undefined ? `Since checkpoint ${id}` : `Checkpoint ${ends.from} to ${ends.to}`;
  return comparisonPreview(dashboard, ends, { title, about, width });
}
