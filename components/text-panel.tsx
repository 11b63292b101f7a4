import type { ReactElement } from 'react';
import { joinLines, type Line, type Lines, shift, span } from './line.ts';
import { inside, Panel, type PanelProps } from './panel.tsx';
import { clamp } from './scroll.ts';

export interface TextPanelProps extends Omit<PanelProps, 'lines' | 'scroll'> {
  lines: Lines;
  top: number;
  left?: number;
}

/** A window onto a text of any length. */
export function TextPanel({ lines, top: wanted, left = 0, note = [], ...panel }: TextPanelProps): ReactElement {
  const { height } = inside(panel);
  const total = lines.length;
  const top = clamp(wanted, 0, total - height);
  const inView = lines.slice(top, top + height).map((line) => (left > 0 ? shift(line, left) : line));
  const position: Line = total > height ? [span(`${top + 1}-${top + height} of ${total}`, 'muted')] : [];
  return <Panel {...panel} lines={inView} note={joinLines([note, position])} scroll={{ top, total }} />;
}
