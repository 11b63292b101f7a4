import { diffLines } from '../../components/diff-lines.ts';
import { BLANK, type Lines, span } from '../../components/line.ts';
import { wrap } from '../../components/wrap.ts';
import type { Diff } from '../../src/domain/repo.ts';
import type { Answer } from '../../store/cache.ts';
import { memoLast } from '../../store/memo.ts';
import { describeError } from '../../store/notice.ts';
import type { Preview } from '../listing.ts';
import { muted } from './labels.ts';

const parsed = memoLast(diffLines);

/** Joins without copying, since the rest can be very long. */
export function below(above: Lines, rest: Lines): Lines {
  const inRest = (index: number): number => Math.max(0, index - above.length);
  return {
    length: above.length + rest.length,
    slice: (start, end) => [...above.slice(start, end), ...rest.slice(inRest(start), inRest(end))],
  };
}

/** Some rows about a change, and then its diff. */
export function diffPreview(title: string, about: Lines, answer: Answer<Diff>, width: number): Preview {
  const above = about.length > 0 ? below(about, [BLANK]) : about;
  const { value, error } = answer;
  if (error) return { title, lines: below(above, wrap(describeError(error), width, { lead: [span('× ', 'bad')] })) };
  if (!value) return { title, lines: above };
  const diff = parsed(value);
  if (diff.length === 0) return { title, lines: below(above, [muted('No difference to show.')]) };
  const note = [span(`+${diff.added}`, 'good'), span(' '), span(`-${diff.removed}`, 'bad')];
  return { title, lines: below(above, diff), note };
}
