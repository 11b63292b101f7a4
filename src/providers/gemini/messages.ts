import { asRecords, asText, type LogRecord, textsOf } from '../log/record.ts';

/** What Gemini says in the user's place. */
const INJECTED =
  /^\s*(?:<(?:session_context|hook_context|state_snapshot)>|\[?System: |Here is (?:the user's editor context|a summary of changes in the user's editor))/;
const STEERING = /^User steering update:\s*<user_input>\n([\s\S]*?)\n<\/user_input>/;
const FILES_FOLLOW = '\n--- Content from referenced files ---';

export interface Words {
  text: string;
  midTurn: boolean;
}

/** What the user typed, without the files and the hooks' output that Gemini adds to it. */
export function wordsOf(message: LogRecord): Words | undefined {
  if (message.type !== 'user') return undefined;
  const texts = textsOf(message.content);
  const steering = STEERING.exec(texts[0] ?? '')?.[1];
  if (steering) return { text: steering, midTurn: true };
  if (asRecords(message.content).some((part) => part.functionResponse)) return undefined;
  const typed = texts.includes(FILES_FOLLOW) ? texts.slice(0, texts.indexOf(FILES_FOLLOW)) : texts;
  // Without a terminal, a hook's output comes first in the same part.
  const text = typed
    .map((part) => part.replace(/^<hook_context>[^<]*<\/hook_context>\s*/, ''))
    .filter((part) => part.trim() && !INJECTED.test(part))
    .join('\n');
  return text ? { text, midTurn: false } : undefined;
}

/** Gemini also puts words in the model's mouth, as a list of parts that names no model. */
export function isFromModel(message: LogRecord): boolean {
  return message.type === 'gemini' && (typeof message.content === 'string' || message.model !== undefined);
}

export function isInterrupt(message: LogRecord): boolean {
  return message.type === 'info' && message.content === 'Request cancelled.';
}

/** The text of the error, if this is the record of a request that failed. */
export function apiErrorOf(message: LogRecord): string {
  return message.type === 'error' && asText(message.content).startsWith('[API Error') ? message.content : '';
}

export function summaryOf(message: LogRecord): string | undefined {
  if (message.type !== 'user') return undefined;
  return /<state_snapshot>([\s\S]*)<\/state_snapshot>/.exec(textsOf(message.content).join('\n'))?.[1]?.trim();
}

/** What a tool gave the model, without the wrapping that warns it against instructions in there. */
export function outputOf(call: LogRecord): string {
  const response = asRecords(call.result)[0]?.functionResponse?.response;
  return asText(response?.output).replace(/^<untrusted_context>\n([\s\S]*)\n<\/untrusted_context>$/, '$1');
}
