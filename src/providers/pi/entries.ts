import type { LimitKind } from '../../domain/log/events.ts';
import { limitKindOf } from '../api-error.ts';
import { asText, type LogRecord, textsOf } from '../log/record.ts';

/** What pi puts before the user's words for `@file` arguments, and in place of `/skill:name`. */
const FILES = /^(?:<file name="[^"\n]*">[\s\S]*?<\/file>\n?)+/;
const SKILL = /^<skill name="([^"]+)" location="[^"]+">\n[\s\S]*?\n<\/skill>(?:\n\n([\s\S]+))?$/;
/** An error begins with the HTTP status, alone or after the vendor's name. */
const STATUS = /^(?:[\w .-]{1,40} \()?(\d{3})\b/;

/** The user's own words in an entry; empty if it has none. */
export function wordsOf({ type, message }: LogRecord): string {
  if (type !== 'message' || message?.role !== 'user') return '';
  const text = textsOf(message.content).join('\n').replace(FILES, '');
  const [, skill, args] = SKILL.exec(text) ?? [];
  if (skill) return args ? `/skill:${skill} ${args}` : '';
  return text.trim() ? text : '';
}

export function limitOf(message: LogRecord): LimitKind | undefined {
  if (message.stopReason !== 'error') return undefined;
  const error = asText(message.errorMessage);
  return limitKindOf(Number(STATUS.exec(error)?.[1]) || undefined, error);
}
