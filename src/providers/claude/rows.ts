import type { LimitKind } from '../../domain/log/events.ts';
import { asRecords, asText, isRecord, type LogRecord, textsOf } from '../log/record.ts';

/** What Claude and the editor put around or in place of the user's words. */
const INJECTED_TAGS = [
  'system-reminder',
  'task-notification',
  'agent-message',
  'teammate-message',
  'user-prompt-submit-hook',
  'session-start-hook',
  'ide_[a-z_]+',
  'local-command-[a-z]+',
  'bash-(?:input|stdout|stderr)',
].join('|');
const LEADING_INJECTION = new RegExp(String.raw`^(?:\s*<(${INJECTED_TAGS})(?: [^>]*)?>[^]*?</\1>)+\s*`);
const TRAILING_REMINDER = /\n<system-reminder>(?:(?!<system-reminder>)[\s\S])*<\/system-reminder>\s*$/;
const INTERRUPT = /^\[Request interrupted by user[^\]]*\]$/;
const REFUSAL = /^The user doesn't want to (?:proceed|take this action)|^\[Request interrupted by user/;
const REASON = /the user said:\n([\s\S]+)/;
const LIMITS = new Map<unknown, LimitKind>([
  ['rate_limit', 'rate'],
  ['billing_error', 'credit'],
  ['authentication_failed', 'login'],
]);

export interface Words {
  text: string;
  midTurn: boolean;
}

/** The user's own words in a row, if it has any. */
export function wordsOf(row: LogRecord): Words | undefined {
  if (row.isSidechain || row.isCompactSummary) return undefined;
  if (row.attachment?.type === 'queued_command') {
    const { prompt, commandMode = 'prompt' } = row.attachment;
    return commandMode === 'prompt' && isHuman(row.attachment) ? words(typedText(prompt), true) : undefined;
  }
  if (row.type !== 'user' || !isHuman(row)) return undefined;
  const content = row.message?.content;
  const results = resultsOf(row);
  if (results.length === 0) return words(typedText(content), false);
  return words([...results.map((result) => replyIn(result, row)), typedText(content)].filter(Boolean).join('\n'), true);
}

export function resultsOf(row: LogRecord): LogRecord[] {
  return asRecords(row.message?.content).filter((block) => block.type === 'tool_result');
}

export function isInterrupt(row: LogRecord): boolean {
  return textsOf(row.message?.content).some((text) => INTERRUPT.test(text));
}

/** Whether the user refused the call, or stopped it. */
export function isRefusal(result: LogRecord): boolean {
  return result.is_error === true && REFUSAL.test(textsOf(result.content)[0] ?? '');
}

export function limitOf(row: LogRecord): LimitKind | undefined {
  if (!row.isApiErrorMessage) return undefined;
  const spent = row.apiError === 'usage_limit_reached' || row.quotaLimits?.status === 'rejected';
  return spent ? 'quota' : LIMITS.get(row.error);
}

export function summaryOf(row: LogRecord): string | null {
  const summary = textsOf(row.message?.content)
    .join('\n')
    .replace(/^This session is being continued from a previous conversation.*\s*/, '')
    .replace(LEADING_INJECTION, '')
    .replace(/^(?:Analysis:\n[\s\S]*?\n)?Summary:\n/, '')
    .replace(
      /\n(?:If you need specific details from before compaction|(?:Please c|C)ontinue the conversation from)[\s\S]*/,
      '',
    );
  return summary.trim() || null;
}

function words(text: string, midTurn: boolean): Words | undefined {
  return text.trim() ? { text, midTurn } : undefined;
}

/** Older versions name no origin. */
function isHuman({ isMeta, origin, promptSource }: LogRecord): boolean {
  return !isMeta && (origin?.kind ?? 'human') === 'human' && promptSource !== 'system';
}

function typedText(content: unknown): string {
  return textsOf(content).map(withoutInjections).filter(Boolean).join('\n');
}

function withoutInjections(text: string): string {
  if (INTERRUPT.test(text)) return '';
  if (!text.includes('</')) return text;
  const rest = text.replace(LEADING_INJECTION, '').replace(TRAILING_REMINDER, '');
  // The echo of a built-in command begins with its name, and that of the user's own with its message.
  if (rest.startsWith('<command-name>')) return '';
  if (!rest.startsWith('<command-message>')) return rest;
  const name = /<command-name>(.*?)<\/command-name>/.exec(rest)?.[1];
  const args = /<command-args>([\s\S]*)<\/command-args>/.exec(rest)?.[1]?.trim();
  return name && args ? `${name} ${args}` : '';
}

/** What the user said by way of a tool: the reason for refusing it, or the answers to its questions. */
function replyIn(result: LogRecord, row: LogRecord): string {
  if (isRefusal(result)) {
    return asText(row.userFeedback) || withoutInjections(REASON.exec(textsOf(result.content).join('\n'))?.[1] ?? '');
  }
  const { questions, answers, annotations } = row.toolUseResult ?? {};
  if (!Array.isArray(questions) || !isRecord(answers)) return '';
  return Object.entries(answers)
    .map(([question, answer]) => `${question} → ${asText(answer)} ${asText(annotations?.[question]?.notes)}`.trim())
    .join('\n');
}
