import { BLANK, centre, fill, type Line, lineCells, span } from './line.ts';
import type { Size } from './panel.tsx';
import { wrap } from './wrap.ts';

export interface EmptyState {
  heading: string;
  text: string;
  /** What to press, and what that does. */
  keys: readonly (readonly [key: string, effect: string])[];
}

const TEXT_WIDTH = 62;

/** Says why there is nothing to show and what to press, in the middle of the room given. */
export function emptyLines({ heading, text, keys }: EmptyState, { width, height }: Size): Line[] {
  const steps = keys.map(([key, effect]): Line => [span(key, 'title'), span(`  ${effect}`)]);
  const stepWidth = Math.min(width, Math.max(0, ...steps.map(lineCells)));
  const lines = [
    [span(heading, 'strong')],
    ...wrap(text, Math.min(width, TEXT_WIDTH), { tone: 'muted' }),
    BLANK,
    ...steps.map((step) => fill(step, stepWidth)),
  ].map((line) => centre(line, width));
  return [...Array<Line>(Math.max(0, Math.floor((height - lines.length) * 0.45))).fill(BLANK), ...lines];
}
