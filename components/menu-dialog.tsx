import { type ReactElement, useRef } from 'react';
import { cells } from './cells.ts';
import { BLANK, fill, type Line, lineCells, span, spread } from './line.ts';
import { type Editor, editorLine } from './line-editor.ts';
import { highlight } from './list-panel.tsx';
import { dialogLimit, dialogWidth, Overlay } from './overlay.tsx';
import { Panel, type Size } from './panel.tsx';
import { follow } from './scroll.ts';
import { wrap } from './wrap.ts';

export interface MenuItem {
  label: string;
  /** In a column after the label. */
  detail?: string;
  /** At the right edge: a word about it, or the key that chooses it. */
  tag?: string;
  shortcut?: string;
  /** Below the list, while the cursor is on this item. */
  explanation?: string;
  disabled?: boolean;
  /** It can be chosen, but its detail and explanation are a warning. */
  warns?: boolean;
}

export interface MenuDialogProps {
  window: Size;
  title: string;
  intro?: string;
  /** Present in a menu that is narrowed by typing. */
  query?: Editor;
  items: readonly MenuItem[];
  /** How many items there are before narrowing, so that the box keeps its size. */
  total: number;
  cursor: number;
}

const MOST_ROWS = 16;
/** A long intro leaves at least this many for the items. */
const FEWEST_ROWS = 4;
const EXPLANATION_ROWS = 2;

export function MenuDialog({ window, title, intro, query, items, total, cursor }: MenuDialogProps): ReactElement {
  const width = dialogWidth(window);
  const room = width - 4;
  const belowRows = items.some((item) => item.explanation) ? EXPLANATION_ROWS + 1 : 1;
  const introRows = Math.max(2, dialogLimit(window) - 3 - Math.min(total, FEWEST_ROWS) - belowRows);
  const above = [
    ...(intro ? wrap(intro, room, { maxRows: introRows }) : []),
    ...(query ? [[span('/ ', 'accent'), ...editorLine(query, room - 2)]] : []),
    BLANK,
  ];
  const tone = items[cursor]?.warns ? 'warning' : 'muted';
  const explanation = wrap(items[cursor]?.explanation ?? '', room, { tone, maxRows: EXPLANATION_ROWS });
  const rows = Math.min(total, MOST_ROWS, dialogLimit(window) - 2 - above.length - belowRows);
  const top = useRef(0);
  top.current = follow(top.current, cursor, rows, items.length);
  const inView = items.slice(top.current, top.current + rows);
  const labelWidth = Math.min(room - 16, Math.max(0, ...inView.map(({ label }) => cells(label))) + 2);
  const list = Array.from({ length: rows }, (_, index): Line => {
    const item = inView[index];
    if (!item) return index === 0 ? [span('  Nothing matches.', 'muted')] : BLANK;
    const current = top.current + index === cursor;
    const line = itemLine(item, current, labelWidth, room);
    return current ? highlight(line, room) : line;
  });
  const size = { width, height: above.length + rows + belowRows + 2 };
  const note = items.length > rows ? [span(`${cursor + 1} of ${items.length}`, 'muted')] : BLANK;
  return (
    <Overlay window={window} size={size}>
      <Panel {...size} title={title} lines={[...above, ...list, BLANK, ...explanation]} note={note} focused opaque />
    </Overlay>
  );
}

function itemLine(item: MenuItem, current: boolean, labelWidth: number, width: number): Line {
  const mark = item.disabled ? span('× ', 'bad') : span(current ? '▸ ' : '  ');
  const label = [span(item.label, item.disabled ? 'muted' : 'plain')];
  const text = item.detail ? [...fill(label, labelWidth), span(item.detail, item.warns ? 'warning' : 'muted')] : label;
  const crowded = item.detail && lineCells(text) + cells(item.tag ?? '') + 4 > width;
  const edge = item.shortcut ?? (crowded ? undefined : item.tag);
  return spread([mark, ...text], edge ? [span(`${edge} `, item.shortcut ? 'accent' : 'muted')] : BLANK, width);
}
