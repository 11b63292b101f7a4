import { asText, type LogRecord, timeOf } from '../log/record.ts';
import { withoutPointer } from './pointer.ts';

const REQUEST = /<USER_REQUEST>\n?([\s\S]*?)\n?<\/USER_REQUEST>/;

/** The prompt as it was given, without what Antigravity wraps it in. Empty for any other step. */
export function promptOf({ type, source, content }: LogRecord): string {
  if (type !== 'USER_INPUT' || source !== 'USER_EXPLICIT') return '';
  const prompt = REQUEST.exec(asText(content))?.[1] ?? asText(content);
  return prompt.trim() === '/compact' ? '' : prompt;
}

export function wordsOf(step: LogRecord): string {
  return withoutPointer(promptOf(step));
}

export function timeOfStep(step: LogRecord): string | null {
  return timeOf({ timestamp: step.created_at });
}

/** Older versions give each tool's result a type of its own. */
export function isResult({ type, source }: LogRecord): boolean {
  return type === 'GENERIC' || (source === 'MODEL' && type !== 'PLANNER_RESPONSE');
}
