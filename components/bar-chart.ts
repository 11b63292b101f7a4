import { cells } from './cells.ts';
import { fill, type Line, spaces, span } from './line.ts';
import { clamp } from './scroll.ts';

export interface Bar {
  label: string;
  amount: number;
  /** The amount as it is read. */
  figure: string;
  remark?: string;
}

/** Label, bar, figure and remark, in columns that `all` share. The largest amount fills its bar, and the smallest still shows. */
export function barChart(bars: readonly Bar[], all: readonly Bar[], width: number, labelWidth: number): Line[] {
  const widest = (text: (bar: Bar) => string): number => all.reduce((most, bar) => Math.max(most, cells(text(bar))), 0);
  const most = bars.reduce((largest, { amount }) => Math.max(largest, amount), 1);
  const figureWidth = widest(({ figure }) => figure) + 1;
  const remarkWidth = widest(({ remark }) => (remark ? `  ${remark}` : ''));
  const barWidth = clamp(width - labelWidth - 1 - figureWidth - remarkWidth, 1, 30);
  return bars.map(({ label, amount, figure, remark = '' }) => [
    ...fill([span(label)], labelWidth),
    spaces(1),
    ...fill([span('■'.repeat(Math.ceil((barWidth * amount) / most)), 'accent')], barWidth),
    span(figure.padStart(figureWidth)),
    span(remark.padStart(remarkWidth), 'muted'),
  ]);
}
