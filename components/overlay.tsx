import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import type { Size } from './panel.tsx';

/** The width of a dialog in a window. */
export function dialogWidth(window: Size): number {
  return Math.min(window.width - 4, Math.max(72, Math.min(92, Math.floor(window.width * 0.6))));
}

/** The tallest dialog: it leaves the header and the footer in view. */
export function dialogLimit(window: Size): number {
  return window.height - 2;
}

/** Floats a box of the given size over the screen, a little above the middle. */
export function Overlay({ window, size, children }: { window: Size; size: Size; children: ReactNode }): ReactElement {
  const top = Math.max(1, Math.floor((window.height - size.height) * 0.45));
  return (
    <Box position="absolute" top={top} left={Math.floor((window.width - size.width) / 2)}>
      {children}
    </Box>
  );
}
