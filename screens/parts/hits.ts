import { BLANK, type Line, span } from '../../components/line.ts';
import { markMatches, wordsPattern } from '../../components/matches.ts';
import { wrap } from '../../components/wrap.ts';
import type { Hit, SearchResult } from '../../src/core/conversations/search.ts';
import { providerLabel } from '../../src/core/providers/label.ts';
import { shortId } from '../../src/domain/session.ts';
import { oneLine } from '../../src/domain/text.ts';
import type { Answer } from '../../store/cache.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import { memoLast } from '../../store/memo.ts';
import { describeError } from '../../store/notice.ts';
import { reads } from '../../store/reads.ts';
import { activeTask } from '../actions/task.ts';
import type { ListRow, Preview } from '../listing.ts';
import { dayAndTime, field, heading } from './labels.ts';
import { roleMark } from './transcript-lines.ts';

export interface Found {
  type: 'hit';
  hit: Hit;
  words: RegExp;
}

/** A sentence in the list. The cursor can rest on it, so that the preview shows all of it. */
export interface Remark {
  type: 'remark';
  text: string;
  warns: boolean;
}

export function remarkRow(text: string, warns: boolean): ListRow<Remark> {
  return { key: `remark ${text}`, value: { type: 'remark', text, warns } };
}

const toRows = memoLast((answer: Answer<SearchResult>, query: string): ListRow<Found | Remark>[] => {
  const { value, error, current } = answer;
  const title = (amount?: number): ListRow<never> => ({
    label: () => heading(current && value?.partial ? 'In the logs, some words' : 'In the logs', amount),
  });
  if (error) return [title(), remarkRow(describeError(error), true)];
  if (!current || !value) return [title(), remarkRow('Searching…', false)];
  const words = wordsPattern(query);
  return [
    title(value.total),
    ...value.hits.map((hit, index) => ({ key: `hit ${hit.id} ${index}`, value: { type: 'hit' as const, hit, words } })),
    ...value.problems.map((problem) => remarkRow(problem, true)),
    ...(value.total === 0 ? [remarkRow("Nothing in the task's conversations matches.", false)] : []),
  ];
});

/** What the task's logs hold of the query, across providers. */
export function hitRows(dashboard: Dashboard, query: string): ListRow<Found | Remark>[] {
  return toRows(dashboard.cache.later(reads.hits, query, activeTask(dashboard)?.id), query);
}

/** Begins shortly before the first match, so that a narrow list shows it. */
export function hitLine({ hit, words }: Found, width: number): Line {
  const text = oneLine(hit.text);
  const before = [...text.slice(0, Math.max(0, text.search(words)))];
  const lead = Math.floor(width / 4);
  const shown = before.length > lead + 1 ? `…${text.slice(before.slice(0, -lead).join('').length)}` : text;
  return [...roleMark(hit.role), ...markMatches([span(shown)], words)];
}

export function hitPreview({ hit, words }: Found, width: number): Preview {
  const lines = [
    ...field('When', hit.at && dayAndTime(hit.at), width),
    ...field('Native id', shortId(hit.nativeId), width),
    BLANK,
    ...wrap(hit.text, width, { lead: roleMark(hit.role) }).map((line) => [
      ...line.slice(0, 1),
      ...markMatches(line.slice(1), words),
    ]),
  ];
  return { title: `${providerLabel(hit.provider)}, turn ${hit.turn}`, lines };
}
