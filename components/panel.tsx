import { Box } from 'ink';
import type { ReactElement } from 'react';
import { BLANK, fill, type Line, lineCells, span, truncate } from './line.ts';
import { Rows } from './rows.tsx';

export interface Size {
  width: number;
  height: number;
}

export interface PanelProps extends Size {
  title: string;
  lines: readonly Line[];
  /** Set into the bottom border. */
  note?: Line;
  focused?: boolean;
  /** Where the rows in view lie in a longer text. */
  scroll?: { top: number; total: number };
  /** Paints every cell, to hide what is beneath. */
  opaque?: boolean;
}

const THUMB = '┃';

/** The room for text inside the border and its margin. */
export function inside({ width, height }: Size): Size {
  return { width: width - 4, height: height - 2 };
}

export function Panel(props: PanelProps): ReactElement {
  const { title, width, height, note = BLANK, focused = false, scroll, opaque = false } = props;
  const room = inside(props);
  const tone = focused ? 'accent' : 'muted';
  const lines = opaque
    ? Array.from({ length: room.height }, (_, index) => fill(props.lines[index] ?? BLANK, room.width))
    : props.lines.slice(0, room.height);
  const margin = opaque ? ' ' : '';
  const heading = caption([span(title, focused ? 'title' : 'strong')], width);
  const footing = caption(note, width);
  const rule = (text: Line): string => '─'.repeat(width - 3 - lineCells(text));
  const side = (glyphs: string[]): ReactElement => (
    <Box width={1 + margin.length}>
      <Rows width={2} lines={glyphs.map((glyph) => [{ text: glyph, tone: glyph.includes(THUMB) ? 'strong' : tone }])} />
    </Box>
  );
  // The sides are columns of their own, so that Ink need not parse the padding between them and the text.
  return (
    <Box flexDirection="column" width={width} height={height} flexShrink={0}>
      <Rows width={width} lines={[[span('╭─', tone), ...heading, span(`${rule(heading)}╮`, tone)]]} />
      <Box height={room.height}>
        {side(Array(room.height).fill(`│${margin}`))}
        <Box width={room.width} marginX={opaque ? 0 : 1}>
          <Rows lines={lines} width={room.width} />
        </Box>
        {side(scrollbar(room.height, scroll).map((glyph) => margin + glyph))}
      </Box>
      <Rows width={width} lines={[[span(`╰${rule(footing)}`, tone), ...footing, span('─╯', tone)]]} />
    </Box>
  );
}

function caption(line: Line, width: number): Line {
  return lineCells(line) === 0 ? BLANK : [span(' '), ...truncate(line, width - 6), span(' ')];
}

function scrollbar(height: number, scroll: PanelProps['scroll']): string[] {
  const track = Array<string>(height).fill('│');
  if (!scroll || scroll.total <= height) return track;
  const length = Math.max(1, Math.round((height * height) / scroll.total));
  const start = Math.round((scroll.top / (scroll.total - height)) * (height - length));
  return track.fill(THUMB, start, start + length);
}
