import { type ReactElement, useRef } from 'react';
import { fill, inTone, type Line, span } from './line.ts';
import { inside, Panel, type Size } from './panel.tsx';
import { follow } from './scroll.ts';

export interface ListPanelProps<Item> extends Size {
  title: string;
  items: readonly Item[];
  cursor: number;
  focused: boolean;
  note?: Line;
  /** Called only for the items in view. */
  line(item: Item, width: number): Line;
}

export function ListPanel<Item>({ items, cursor, line, ...panel }: ListPanelProps<Item>): ReactElement {
  const { width, height } = inside(panel);
  const top = useRef(0);
  top.current = follow(top.current, cursor, height, items.length);
  const lines = items.slice(top.current, top.current + height).map((item, index) => {
    const text = line(item, width);
    return top.current + index === cursor ? highlight(text, width, panel.focused) : text;
  });
  return <Panel {...panel} lines={lines} scroll={{ top: top.current, total: items.length }} />;
}

export function highlight(line: Line, width: number, focused = true): Line {
  return focused ? inTone(fill(line, width), 'selected') : line.map(({ text }) => span(text, 'title'));
}
