import { type LogFile, readRecord } from '../log/file.ts';
import { fits, type Line, lacks, sticky } from '../log/lines.ts';
import { type Kind, NO_ROW, type Outline } from '../log/outline.ts';
import type { Outliner } from '../log/read.ts';
import { asCount, asText, type LogRecord } from '../log/record.ts';
import { answersOf, limitOf, type Message, type MessageShape, messageOf, payloadOf } from './records.ts';

// These fit records as Codex spells them. A line that fits none is parsed, so they only ever save time.
const FIELDS = String.raw`(?:"\w+":"[^"\\\n]*",)*`;
/** Begins with something that is neither blank, nor markup, nor the heading of an editor's context. */
const WORDS = String.raw`"[!$-;=-[\]-~\xc3-\xe0\xe4-\xee]`;
const HEADER = /\{"timestamp":"[^"\n]*",(?:"ordinal":\d+,)?"type":"/y;
const CONTEXT = /token_usage_record"|turn_context"|world_state"/y;

const RESPONSE = /response_item","payload":\{"type":"/y;
const RESPONSE_NOISE = /reasoning"|additional_tools"/y;
const RESPONSE_MESSAGE = /message"/y;
const CALL = /(?:function|custom_tool)_call"/y;
const OUTPUT =
  /(?:function|custom_tool)_call_output",(?:"id":"[^"\n]*",)?"call_id":"[^"\n]*","output":(?!"\{\\"answers)/y;

const EVENT = /event_msg","payload":\{"type":"/y;
const EVENT_NOISE = /thread_settings_applied"|agent_reasoning/y;
const TOKENS = /token_count"/y;
const TURN_START = /task_started"/y;
const TURN_END = /task_complete"/y;
const USER_EVENT = sticky(`user_message","message":${WORDS}`);
const AGENT_EVENT = sticky(`agent_message","message":${WORDS}`);

const ITEM = sticky(String.raw`item_completed",${FIELDS}"item":\{"type":"`);
const ITEM_NOISE = /Reasoning"|ContextCompaction"/y;
const WORK_ITEM = /CommandExecution"|FileChange"|McpToolCall"/y;
const TEXT = String.raw`${FIELDS}"content":\[\{"type":"\w+","text":${WORDS}`;
const USER_ITEM = sticky(`UserMessage",${TEXT}`);
const AGENT_ITEM = sticky(`AgentMessage",${TEXT}`);

const KNOWN_TYPES =
  /^(?:session_meta|turn_context|world_state|token_usage_record|task_\w+|thread_settings_applied|message|additional_tools)$/;
const WORK_TYPES = /_call$|^(?:exec_command_end|patch_apply_end|turn_aborted)$/;

export class CodexOutliner implements Outliner {
  private branch: string | null = null;
  /** The live rows that hold the user's messages. */
  private readonly messages: number[] = [];
  /** Once a role's messages come as items or events, the model's input only repeats them, amid injected text. */
  private readonly marked = { user: false, agent: false };
  /** The last message, until its second shape has come. */
  private twin: { row: number; role: Message['role']; shape: MessageShape } | undefined;
  private turn: 'unknown' | 'begun' | 'running' = 'unknown';
  private lastTokens = NO_ROW;
  private planCall: unknown;

  constructor(
    private readonly file: LogFile,
    private readonly outline: Outline,
  ) {}

  add(line: Line): void {
    if (fits(HEADER, line) && this.addUnparsed(line, HEADER.lastIndex)) return;
    const record = readRecord(this.file, line);
    if (record) this.addParsed(line, record);
    else this.outline.sawUnknown ||= !line.open;
  }

  finish(): string | null {
    return this.branch;
  }

  /** This and the next three return false for a line that must be parsed. */
  private addUnparsed(line: Line, from: number): boolean {
    if (fits(EVENT, line, from)) return this.addEvent(line, EVENT.lastIndex);
    if (fits(RESPONSE, line, from)) return this.addResponse(line, RESPONSE.lastIndex);
    return fits(CONTEXT, line, from);
  }

  private addResponse(line: Line, from: number): boolean {
    if (fits(RESPONSE_MESSAGE, line, from)) return this.marked.user && this.marked.agent;
    if (fits(CALL, line, from) && lacks(line, 'update_plan')) this.addWork(line, 'detail');
    else if (this.planCall === undefined && fits(OUTPUT, line, from)) this.addWork(line, 'result');
    else return fits(RESPONSE_NOISE, line, from);
    return true;
  }

  private addEvent(line: Line, from: number): boolean {
    if (fits(ITEM, line, from)) return this.addItem(line, ITEM.lastIndex);
    if (fits(TOKENS, line, from)) this.lastTokens = this.outline.add(line, 'tokens');
    else if (fits(TURN_START, line, from)) this.turn = 'begun';
    else if (fits(TURN_END, line, from) && lacks(line, 'codex_error_info')) this.turn = 'unknown';
    else if (fits(USER_EVENT, line, from)) this.addMessage(line, 'user', 'event');
    else if (fits(AGENT_EVENT, line, from)) this.addMessage(line, 'agent', 'event');
    else return fits(EVENT_NOISE, line, from);
    return true;
  }

  private addItem(line: Line, from: number): boolean {
    if (fits(WORK_ITEM, line, from)) this.addWork(line, 'detail');
    else if (fits(USER_ITEM, line, from)) this.addMessage(line, 'user', 'item');
    else if (fits(AGENT_ITEM, line, from)) this.addMessage(line, 'agent', 'item');
    else return fits(ITEM_NOISE, line, from);
    return true;
  }

  private addParsed(line: Line, record: LogRecord): void {
    const payload = payloadOf(record);
    const type = asText(payload.type) || asText(record.type);
    const message = messageOf(record);
    if (type === 'task_complete' || type === 'turn_aborted') this.turn = 'unknown';
    if (message) this.addMessage(line, message.role, message.shape);
    else if (type === 'token_count') this.lastTokens = this.outline.add(line, 'tokens');
    else if (type === 'task_started') this.turn = 'begun';
    else if (type === 'session_meta') this.branch = asText(payload.git?.branch) || this.branch;
    else if (type === 'compacted') this.outline.add(line, 'compaction');
    else if (type === 'thread_rolled_back') this.rollBack(asCount(payload.num_turns));
    else if (limitOf(payload)) {
      // The reset time is in the count before it.
      this.outline.replace(this.lastTokens, this.outline.span(this.lastTokens), 'limit');
      this.outline.add(line, 'limit');
    } else if (type.endsWith('_call_output')) {
      const endsPlan = this.planCall !== undefined && payload.call_id === this.planCall;
      if (endsPlan) this.planCall = undefined;
      this.addWork(line, endsPlan ? 'plan' : answersOf(payload) ? 'midTurn' : 'result');
    } else if (
      WORK_TYPES.test(type) ||
      /^(?:CommandExecution|FileChange|McpToolCall)$/.test(asText(payload.item?.type))
    ) {
      const plans =
        payload.name === 'update_plan' || (payload.name === 'exec' && asText(payload.input).includes('update_plan'));
      if (plans) this.planCall = payload.call_id;
      this.addWork(line, plans ? 'plan' : 'detail');
    } else if (!KNOWN_TYPES.test(type)) this.outline.sawUnknown = true;
  }

  private addWork(line: Line, kind: Kind): void {
    this.twin = undefined;
    this.outline.add(line, kind);
  }

  private addMessage(line: Line, role: Message['role'], shape: MessageShape): void {
    if (shape !== 'response') this.marked[role] = true;
    else if (this.marked[role]) return;
    if (this.twin?.role === role && this.twin.shape !== shape) {
      this.outline.replace(this.twin.row, line, this.outline.kind(this.twin.row));
      // A third shape may follow the model's input.
      this.twin = this.twin.shape === 'response' ? { ...this.twin, shape } : undefined;
      return;
    }
    const row = this.outline.add(line, role === 'agent' ? 'detail' : this.turn === 'running' ? 'midTurn' : 'user');
    this.twin = { row, role, shape };
    if (role === 'agent') return;
    this.messages.push(row);
    this.planCall = undefined;
    if (this.turn === 'begun') this.turn = 'running';
  }

  /** Codex counts every message from the user as a turn here, those sent mid-turn too. */
  private rollBack(turns: number): void {
    const [first] = this.messages.splice(Math.max(0, this.messages.length - turns));
    if (first !== undefined) this.outline.tip = this.outline.before(first);
    this.twin = undefined;
  }
}
