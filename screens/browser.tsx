import { Box } from 'ink';
import { type ReactElement, useLayoutEffect } from 'react';
import { emptyLines } from '../components/empty-state.ts';
import { type Line, span } from '../components/line.ts';
import { textOf } from '../components/line-editor.ts';
import { ListPanel } from '../components/list-panel.tsx';
import { inside, Panel, type Size } from '../components/panel.tsx';
import { clamp } from '../components/scroll.ts';
import { TextPanel } from '../components/text-panel.tsx';
import { memoLast } from '../store/memo.ts';
import type { Place } from '../store/view.ts';
import { isItem, type Listing, type ListRow, type Preview, selection } from './listing.ts';
import type { ScreenProps } from './screen.ts';

const SIDE_BY_SIDE = 76;
const WIDEST_LIST = 64;

/** A narrow window stacks the two, and gives all of itself to a preview that has the focus. */
function layout({ width, height }: Size, share: number, place: Place): { list?: Size; preview: Size } {
  if (place.zoomed || (width < SIDE_BY_SIDE && place.focus === 'preview')) return { preview: { width, height } };
  if (width < SIDE_BY_SIDE) {
    const rows = Math.floor(height / 2);
    return { list: { width, height: rows }, preview: { width, height: height - rows } };
  }
  const columns = clamp(Math.round(width * share), 26, WIDEST_LIST);
  return { list: { width: columns, height }, preview: { width: width - columns, height } };
}

/** For each row, how many items there are up to it. */
const ordinals = memoLast((rows: readonly ListRow<unknown>[]) => {
  let items = 0;
  return rows.map((row) => (isItem(row) ? ++items : items));
});

const NO_MATCH: Preview = { title: '', lines: [[span('Nothing matches. Esc clears the filter.', 'muted')]] };

export function Browser({ dashboard, listing, ...size }: ScreenProps & { listing: Listing<unknown> }): ReactElement {
  const { view } = dashboard;
  const place = view.place();
  const { rows, index, item } = selection(dashboard, listing);
  // Without a key, the cursor would stay at its index while new rows push in above it.
  useLayoutEffect(() => {
    if (item && item.key !== view.place().cursor.key) view.settle({ key: item.key, index });
  });

  const query = textOf(place.filter).trim();
  if (!item && !query) {
    const empty = listing.empty(dashboard);
    return <Panel {...size} title={listing.title} lines={empty ? emptyLines(empty, inside(size)) : []} />;
  }

  const panes = layout(size, listing.share, place);
  const preview = item ? listing.preview(dashboard, item.value, inside(panes.preview).width) : NO_MATCH;
  view.extent.listRows = inside(panes.list ?? size).height;
  view.extent.previewRows = inside(panes.preview).height;
  view.extent.previewLength = preview.lines.length;
  const counts = ordinals(rows);
  const note: Line = [span(`${counts[index] ?? 0} of ${counts.at(-1) ?? 0}`, 'muted')];
  return (
    <Box flexDirection={size.width < SIDE_BY_SIDE ? 'column' : 'row'}>
      {panes.list && (
        <ListPanel
          {...panes.list}
          key={view.getState().screen}
          title={query ? `${listing.title} /${query}` : listing.title}
          items={rows}
          cursor={index}
          focused={place.focus === 'list'}
          note={note}
          line={(row, width) => (isItem(row) ? listing.line(row.value, width, dashboard) : row.label(width))}
        />
      )}
      <TextPanel
        {...panes.preview}
        {...preview}
        top={place.top}
        left={place.left}
        focused={place.focus === 'preview'}
      />
    </Box>
  );
}
