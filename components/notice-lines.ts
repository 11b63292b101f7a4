import { type Line, span } from './line.ts';
import { wrap } from './wrap.ts';

const MARKS = {
  done: span('✓ ', 'good'),
  busy: span('… ', 'accent'),
  warning: span('! ', 'warning'),
  error: span('× ', 'bad'),
} as const;

export function noticeLines(kind: keyof typeof MARKS, text: string, width: number, maxRows: number): Line[] {
  return wrap(text, width, { lead: [MARKS[kind]], tone: kind === 'error' ? 'bad' : 'plain', maxRows });
}
