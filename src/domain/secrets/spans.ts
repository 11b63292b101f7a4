export const MASK = '[secret]';

export type Span = [start: number, end: number];

/** Spans may come in any order. Those that touch or overlap become one mask. */
export function maskSpans(text: string, spans: Span[]): string {
  let masked = '';
  let done = -1;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start > done) masked += text.slice(Math.max(done, 0), start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(Math.max(done, 0));
}

/** Runs a global pattern from `index` on, or a sticky one exactly there. */
export function matchFrom(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Where that match ends, or -1. Allocates nothing. */
export function endOfMatch(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : -1;
}
