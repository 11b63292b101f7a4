import { Box } from 'ink';
import type { ReactElement } from 'react';
import { centre } from './line.ts';
import type { Size } from './panel.tsx';
import { Rows } from './rows.tsx';
import { wrap } from './wrap.ts';

export function TooSmall({ window, smallest }: { window: Size; smallest: Size }): ReactElement {
  const sizes = `It is ${window.width}x${window.height}, and baton needs ${smallest.width}x${smallest.height}.`;
  const lines = [
    ...wrap('The window is too small.', window.width, { tone: 'strong' }),
    ...wrap(`${sizes}\nEnlarge it, or press q to quit.`, window.width),
  ];
  return (
    <Box {...window} flexDirection="column" justifyContent="center">
      <Rows lines={lines.slice(0, window.height).map((line) => centre(line, window.width))} width={window.width} />
    </Box>
  );
}
