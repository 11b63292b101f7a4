import type { ReactElement } from 'react';
import { BLANK, joinLines, type Line, type Lines, shift, span } from './line.ts';
import { highlight } from './list-panel.tsx';
import { Overlay } from './overlay.tsx';
import { Panel, type Size } from './panel.tsx';

export interface PageText {
  title: string;
  /** These and `below` stay in view while the lines scroll. */
  above?: readonly Line[];
  lines: Lines;
  below?: readonly Line[];
  note?: Line;
}

export interface PageDialogProps {
  window: Size;
  size: Size;
  page: PageText;
  rows: number;
  top: number;
  cursor?: number;
  left?: number;
}

export function PageDialog({ window, size, page, rows, top, cursor, left = 0 }: PageDialogProps): ReactElement {
  const { title, above = [], lines, below = [], note = BLANK } = page;
  const total = lines.length;
  const inView = lines
    .slice(top, top + rows)
    .map((line) => (left > 0 ? shift(line, left) : line))
    .map((line, index) => (top + index === cursor ? highlight(line, size.width - 4) : line));
  const position = total > rows ? [span(`${top + 1}-${top + rows} of ${total}`, 'muted')] : BLANK;
  return (
    <Overlay window={window} size={size}>
      <Panel
        {...size}
        title={title}
        lines={[...above, ...inView, ...Array<Line>(rows - inView.length).fill(BLANK), ...below]}
        note={joinLines([note, position])}
        scroll={{ top, total: total + above.length + below.length }}
        focused
        opaque
      />
    </Overlay>
  );
}
