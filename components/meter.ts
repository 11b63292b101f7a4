import { type Line, span } from './line.ts';
import { clamp } from './scroll.ts';
import type { Tone } from './theme.ts';

export function meter(part: number, whole: number, width: number, tone: Tone = 'good'): Line {
  const filled = whole > 0 ? clamp(Math.round((part / whole) * width), 0, width) : 0;
  return [span('━'.repeat(filled), tone), span('─'.repeat(width - filled), 'muted')];
}
