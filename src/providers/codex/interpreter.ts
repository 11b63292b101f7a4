import { type LogFile, readRecord, type Span } from '../log/file.ts';
import type { Kind } from '../log/outline.ts';
import { boundOutput, readEnds } from '../log/output.ts';
import type { Interpreter, Visit } from '../log/read.ts';
import { asCount, asRecords, asText, fromEpochSeconds, type LogRecord, parseRecord, timeOf } from '../log/record.ts';
import { type Action, commandLine, outcomeOf, type Request, requestOf } from './calls.ts';
import { answersOf, limitOf, messageOf, payloadOf, summaryOf } from './records.ts';

interface Place {
  offset: number;
  at: string | null;
}

/** A call, with those of its actions whose end the log has not shown yet. */
type Call = Request & Place;

const HEAD_BYTES = 512;

/** An action's end is taken from its own record where there is one, and otherwise from what the model was told. */
export class CodexInterpreter implements Interpreter {
  private readonly calls = new Map<unknown, Call>();
  private hasItems = false;
  private totalTokens = 0;
  private windows: LogRecord[] = [];

  constructor(
    private readonly file: LogFile,
    private readonly visit: Visit,
    private readonly cwd: string,
  ) {}

  read(span: Span, kind: Kind): void {
    if (kind === 'result' && this.isRepeat(span)) return;
    const record = this.readLongRun(span) ?? readRecord(this.file, span);
    if (!record) return;
    const place = { offset: span.offset, at: timeOf(record) };
    const { offset, at } = place;
    const payload = payloadOf(record);
    const type = asText(payload.type);
    this.hasItems ||= type === 'item_completed';
    if (type === 'token_count') this.readTokens(payload, place);
    else if (kind === 'user' || kind === 'midTurn') {
      if (kind === 'user') this.settle();
      this.calls.delete(payload.call_id);
      const text = messageOf(record)?.text ?? answersOf(payload);
      if (text) this.visit({ type: 'user', offset, at, text, midTurn: kind === 'midTurn' });
    } else if (kind === 'compaction') this.visit({ type: 'compaction', offset, at, summary: summaryOf(payload) });
    else if (kind === 'limit') this.readLimit(payload, place);
    else if (type.endsWith('_call'))
      this.calls.set(payload.call_id, Object.assign(requestOf(payload, this.cwd), place));
    else if (type.endsWith('_call_output')) this.readOutput(payload, place);
    else if (type === 'exec_command_end') this.readRun(payload, place);
    else if (type === 'patch_apply_end') this.readEdit(payload, place);
    else if (payload.item?.type === 'CommandExecution') this.readRun(payload.item, place);
    else if (payload.item?.type === 'FileChange') this.readEdit(payload.item, place);
    else if (type === 'turn_aborted') {
      this.settle();
      if (payload.reason === 'interrupted') this.visit({ type: 'interrupt', offset, at });
    } else {
      const text = messageOf(record)?.text;
      if (text) this.visit({ type: 'agent', offset, at, text });
    }
  }

  settle(): void {
    for (const { actions, offset, at } of this.calls.values()) {
      for (const action of actions) this.visit({ type: 'unfinished', offset, at, ...action });
    }
    this.calls.clear();
  }

  /** Whether an output only tells the model what the log has shown already. */
  private isRepeat({ offset, length }: Span): boolean {
    const head = this.file.read(offset, Math.min(length, HEAD_BYTES)).toString('latin1');
    const id = /"call_id":"([\w-]+)"/.exec(head)?.[1];
    const call = this.calls.get(id);
    if (!id || call?.actions.length || call?.session !== undefined) return false;
    this.calls.delete(id);
    return true;
  }

  private readLongRun(span: Span): LogRecord | undefined {
    const ends = readEnds(this.file, span, '"aggregated_output":"');
    const record = ends?.after.startsWith('","exit_code":') ? parseRecord(ends.before + ends.after) : undefined;
    if (record) Object.assign(record.payload?.item ?? payloadOf(record), { aggregated_output: ends?.output });
    return record;
  }

  private readTokens({ info, rate_limits: limits }: LogRecord, { offset, at }: Place): void {
    this.windows = asRecords([limits?.primary, limits?.secondary]);
    // The count is repeated whenever the limits are.
    const total = asCount(info?.total_token_usage?.input_tokens) + asCount(info?.total_token_usage?.output_tokens);
    if (total === 0 || total === this.totalTokens) return;
    this.totalTokens = total;
    const usage = info.last_token_usage ?? {};
    const cachedInput = asCount(usage.cached_input_tokens);
    const input = Math.max(0, asCount(usage.input_tokens) - cachedInput);
    const output = asCount(usage.output_tokens);
    if (input + cachedInput + output > 0) this.visit({ type: 'tokens', offset, at, input, cachedInput, output });
  }

  private readLimit(payload: LogRecord, { offset, at }: Place): void {
    const kind = limitOf(payload);
    if (!kind) return;
    this.settle();
    // Work can go on only when every spent window has reset.
    const resets = this.windows.map((window) => (asCount(window.used_percent) >= 100 ? asCount(window.resets_at) : 0));
    this.visit({
      type: 'limit',
      offset,
      at,
      kind,
      resetsAt: kind === 'quota' ? fromEpochSeconds(Math.max(...resets)) : null,
    });
  }

  private readRun(run: LogRecord, { offset, at }: Place): void {
    const command = commandLine(run.command);
    const own = this.take(run.call_id ?? run.id, 'run', [command]);
    const subject = command || own[0]?.subject;
    if (!subject) return;
    // Codex gives -1 to a command that it killed, maybe turns after it was reported as unfinished.
    if (run.status === 'declined' || run.exit_code === -1) {
      if (own.length > 0) this.visit({ type: 'unfinished', offset, at, action: 'run', subject });
      return;
    }
    const output = boundOutput(asText(run.aggregated_output) || asText(run.stdout) + asText(run.stderr));
    const exitCode = typeof run.exit_code === 'number' ? run.exit_code : null;
    this.visit({ type: 'run', offset, at, command: subject, exitCode, output });
  }

  private readEdit(edit: LogRecord, { offset, at }: Place): void {
    const changes = Object.entries<LogRecord | null>(edit.changes ?? {});
    const named = changes.flatMap(([path, change]) => [path, asText(change?.move_path)]).filter(Boolean);
    const own = this.take(edit.call_id ?? edit.id, 'edit', named);
    for (const path of named.length > 0 ? named : own.map(({ subject }) => subject)) {
      if (edit.status === 'declined') this.visit({ type: 'unfinished', offset, at, action: 'edit', subject: path });
      else if (edit.status === 'completed' || edit.success === true) this.visit({ type: 'edit', offset, at, path });
    }
  }

  /** Removes the actions that a record ends. Those of a script have ids of their own, and are known by subject. */
  private take(id: unknown, action: Action['action'], subjects: string[]): Action[] {
    const direct = this.calls.get(id);
    if (direct) return direct.actions.splice(0);
    const latestFirst = [...this.calls.values()].reverse();
    return subjects.flatMap((subject) => {
      const fits = (other: Action): boolean => other.action === action && other.subject === subject;
      const actions = latestFirst.find((call) => call.actions.some(fits))?.actions ?? [];
      return actions.splice(actions.findIndex(fits), 1);
    });
  }

  private readOutput(payload: LogRecord, { offset, at }: Place): void {
    const call = this.calls.get(payload.call_id);
    if (!call) return;
    const { state, exitCode, output, session } = outcomeOf(payload);
    if (call.todos && (state === 'done' || (call.mixed && !/update_plan|SyntaxError/.test(output)))) {
      this.visit({ type: 'plan', offset, at, todos: call.todos });
    }
    if (state === 'running') {
      call.session = session;
      call.actions = call.actions.filter(({ action }) => action !== 'tool');
      return;
    }
    const awaited = [...this.calls.values()].filter((other) => call.session && other.session === call.session);
    this.calls.delete(payload.call_id);
    for (const { action, subject } of [call, ...awaited].flatMap((ended) => ended.actions.splice(0))) {
      if (state === 'stopped') this.visit({ type: 'unfinished', offset, at, action, subject });
      else if (action === 'run' && !call.mixed) {
        if (exitCode === null && state === 'failed') this.visit({ type: 'unfinished', offset, at, action, subject });
        else this.visit({ type: 'run', offset, at, command: subject, exitCode, output: boundOutput(output) });
      } else if (action === 'edit' && state === 'done' && !this.hasItems)
        this.visit({ type: 'edit', offset, at, path: subject });
    }
  }
}
