import { Text } from 'ink';
import { memo, type ReactElement, use } from 'react';
import { Backdrop } from './backdrop.ts';
import { type Line, truncate } from './line.ts';
import { paint } from './theme.ts';

/** Takes a string, so that Ink measures again only the rows that changed. */
export const Painted = memo(function Painted({ text }: { text: string }): ReactElement {
  return <Text>{text || ' '}</Text>;
});

/** Never wider than `width`, so Ink never wraps it. */
export function Row({ line, width }: { line: Line; width: number }): ReactElement {
  const faint = use(Backdrop);
  const spans = truncate(line, width).map(({ text, tone }) => paint(text, faint ? 'muted' : tone));
  return <Painted text={spans.join('')} />;
}

export function Rows({ lines, width }: { lines: readonly Line[]; width: number }): ReactElement[] {
  return lines.map((line, index) => <Row key={index} line={line} width={width} />);
}
