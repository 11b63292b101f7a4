import type { EmptyState } from '../components/empty-state.ts';
import type { Line, Lines } from '../components/line.ts';
import { textOf } from '../components/line-editor.ts';
import { clamp } from '../components/scroll.ts';
import type { Dashboard } from '../store/dashboard.ts';
import { matcher } from '../store/matcher.ts';
import { memoLast } from '../store/memo.ts';

export interface Item<Value> {
  key: string;
  value: Value;
}

/** The cursor passes over a label. */
export type ListRow<Value> = Item<Value> | { label: (width: number) => Line };

export interface Preview {
  title: string;
  lines: Lines;
  note?: Line;
}

/** A list, and a preview that follows its cursor. */
export interface Listing<Value> {
  title: string;
  /** The list's part of the width. */
  share: number;
  /** The same array for as long as nothing has changed. */
  rows(dashboard: Dashboard): readonly ListRow<Value>[];
  line(value: Value, width: number, dashboard: Dashboard): Line;
  /** What the filter looks through. */
  text(value: Value): string;
  /** Rows from elsewhere, to follow those that pass the filter. The same array for as long as nothing has changed. */
  search?(dashboard: Dashboard, query: string): readonly ListRow<Value>[];
  preview(dashboard: Dashboard, value: Value, width: number): Preview;
  /** What Esc does once there is no filter to clear. */
  leave?(dashboard: Dashboard): void;
  /** Shown when there are no rows; undefined while they are still on their way. */
  empty(dashboard: Dashboard): EmptyState | undefined;
}

export interface Selection<Value> {
  rows: readonly ListRow<Value>[];
  /** -1 when there is no item. */
  index: number;
  item: Item<Value> | undefined;
}

export function isItem<Value>(row: ListRow<Value> | undefined): row is Item<Value> {
  return row !== undefined && 'key' in row;
}

const filtered = memoLast((listing: Listing<unknown>, rows: readonly ListRow<unknown>[], query: string) => {
  const matches = matcher(query);
  return query ? rows.filter((row) => isItem(row) && matches(listing.text(row.value))) : rows;
});

const joined = memoLast((rows: readonly ListRow<unknown>[], found: readonly ListRow<unknown>[] | undefined) =>
  found ? [...rows, ...found] : rows,
);

/** The nearest item from `index` on in the given direction, or else in the other. */
export function nearestItem(rows: readonly ListRow<unknown>[], index: number, direction: number): number {
  for (const step of [direction, -direction]) {
    for (let at = clamp(index, 0, rows.length - 1); at >= 0 && at < rows.length; at += step) {
      if (isItem(rows[at])) return at;
    }
  }
  return -1;
}

/** The current screen's rows after the filter, and the one under the cursor. */
export function selection<Value>(dashboard: Dashboard, listing: Listing<Value>): Selection<Value> {
  const { cursor, filter } = dashboard.view.place();
  const query = textOf(filter).trim();
  const searched = query ? listing.search?.(dashboard, query) : undefined;
  const rows = joined(filtered(listing, listing.rows(dashboard), query), searched) as readonly ListRow<Value>[];
  const isChosen = (row: ListRow<Value> | undefined): boolean => isItem(row) && row.key === cursor.key;
  const found = cursor.key === null ? -1 : isChosen(rows[cursor.index]) ? cursor.index : rows.findIndex(isChosen);
  const index = found >= 0 ? found : nearestItem(rows, cursor.index, 1);
  const row = rows[index];
  return { rows, index, item: isItem(row) ? row : undefined };
}
