import { Transform } from 'ink';
import { type ReactElement, use } from 'react';
import { Backdrop } from './backdrop.ts';
import { type Line, truncate } from './line.ts';
import { paint } from './theme.ts';

/**
 * Draws lines from the top left of its box. Ink lays out one blank cell for each, and the transform puts the text in
 * its place: spans are harmless and measured already, and Ink's own cleaning and measuring would be half of a frame.
 */
export function Rows({ lines, width }: { lines: readonly Line[]; width: number }): ReactElement {
  const faint = use(Backdrop);
  const rows = lines.map((line) =>
    truncate(line, width)
      .map(({ text, tone }) => paint(text, faint ? 'muted' : tone))
      .join(''),
  );
  return (
    <Transform transform={(_, index) => rows[index] ?? ''} accessibilityLabel={rows.join('\n')}>
      {rows.map(() => ' ').join('\n')}
    </Transform>
  );
}
