import type { LimitKind } from '../../domain/log/events.ts';
import { asRecords, asText, isRecord, type LogRecord, parseRecord, textsOf } from '../log/record.ts';

/** Codex has logged a message in three ways, and most versions use two at once. */
export type MessageShape = 'item' | 'event' | 'response';

export interface Message {
  role: 'user' | 'agent';
  shape: MessageShape;
  text: string;
}

/** Context that Codex gives the model in the user's name: one whole element, or the project's instructions. */
const INJECTED =
  /^\s*(?:<([a-z]+_[a-z_]+|skill)\b[^>]*>[\s\S]*<\/\1>\s*$|<\/?image\b[^>]*>$|# AGENTS\.md instructions)/;
const EDITOR_CONTEXT =
  /^\s*# (?:Context from my IDE setup|Files mentioned by the user):[\s\S]*?\n## My request(?: for Codex)?:\s*/;

/** The first versions wrote the model's input and output bare. */
export function payloadOf(record: LogRecord): LogRecord {
  return isRecord(record.payload) ? record.payload : record;
}

export function messageOf(record: LogRecord): Message | undefined {
  const payload = payloadOf(record);
  const { type, item, role } = payload;
  if (type === 'item_completed') {
    if (item?.type === 'UserMessage') return message('user', 'item', textsOf(item.content));
    if (item?.type === 'AgentMessage') return message('agent', 'item', textsOf(item.content));
    return item?.type === 'Plan' ? message('agent', 'item', [asText(item.text)]) : undefined;
  }
  if (type === 'agent_message') return message('agent', 'event', [asText(payload.message)]);
  if (type === 'user_message') {
    return (payload.kind ?? 'plain') === 'plain' ? message('user', 'event', [asText(payload.message)]) : undefined;
  }
  if (type !== 'message' || record.metadata?.compaction_output) return undefined;
  if (role === 'assistant') return message('agent', 'response', textsOf(payload.content));
  if (role !== 'user') return undefined;
  const kinds = payload.internal_chat_message_metadata_passthrough?.content_item_kinds;
  const isTyped = (text: string, place: number): boolean =>
    kinds ? asText(kinds[place]).startsWith('user.') : !INJECTED.test(text);
  const texts = asRecords(payload.content).map((block) => asText(block.text));
  return message('user', 'response', texts.filter(isTyped));
}

/** The user's answers to the agent's questions, if that is what a tool's output holds. */
export function answersOf({ type, output }: LogRecord): string {
  const answers =
    type === 'function_call_output' && asText(output).startsWith('{"answers"') && parseRecord(output)?.answers;
  return Object.entries(isRecord(answers) ? answers : {})
    .filter(([, answer]) => Array.isArray(answer?.answers) && answer.answers.length > 0)
    .map(([question, answer]) => `${question} → ${answer.answers.map(asText).join(', ')}`)
    .join('\n');
}

export function limitOf(payload: LogRecord): LimitKind | undefined {
  const cause = (payload.type === 'error' ? payload : payload.error)?.codex_error_info;
  if (cause === 'usage_limit_exceeded') return 'quota';
  const status = isRecord(cause) ? Object.values(cause)[0]?.http_status_code : undefined;
  if (cause === 'rate_limit_exceeded' || status === 429) return 'rate';
  return cause === 'unauthorized' || status === 401 ? 'login' : undefined;
}

/** A compaction on the server leaves no text. */
export function summaryOf(payload: LogRecord): string | null {
  const summary = asText(payload.message).replace(/^Another language model started to solve.*/, '');
  return summary.trim() || null;
}

function message(role: Message['role'], shape: MessageShape, texts: string[]): Message | undefined {
  const whole = texts.filter(Boolean).join('\n');
  const text = role === 'user' ? whole.replace(EDITOR_CONTEXT, '') : whole;
  return text.trim() ? { role, shape, text } : undefined;
}
