import type { EventOf } from '../../domain/log/events.ts';
import { type LogFile, readRecord, type Span } from '../log/file.ts';
import type { Kind } from '../log/outline.ts';
import { boundOutput, readEnds } from '../log/output.ts';
import type { Interpreter, Visit } from '../log/read.ts';
import { asCount, asRecords, asText, type LogRecord, timeOf } from '../log/record.ts';
import { changesTodos, isSubagents, limitOf } from './records.ts';
import { readTodos } from './todos.ts';

/** A call that waits for its result. What comes of it bears its time, as a long result's own is costly to find. */
type Call = Omit<EventOf<'unfinished'>, 'type'>;

const EDIT_TOOLS = ['create', 'edit', 'apply_patch'];
const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/m;
const EXIT = /\n?<(?:shellId: \S+ completed|exited) with exit code (\d+)>$/;
const SUCCESS = /^\{"type":"[\w.]+","data":\{"toolCallId":"([\w-]+)".*"success":true,"result":\{"content":"$/;
const REFUSALS = ['denied', 'rejected'];

export class CopilotInterpreter implements Interpreter {
  private readonly calls = new Map<string, Call>();

  constructor(
    private readonly file: LogFile,
    private readonly logPath: string,
    private readonly visit: Visit,
  ) {}

  read(span: Span, kind: Kind): void {
    if (kind === 'result' && this.readResultEnds(span)) return;
    const record = readRecord(this.file, span);
    if (!record) return;
    const place = { offset: span.offset, at: timeOf(record) };
    const data: LogRecord = record.data ?? {};
    if (kind === 'user' || kind === 'limit' || record.type === 'abort') this.settle();
    if (kind === 'user' || kind === 'midTurn') {
      this.visit({ type: 'user', ...place, text: asText(data.content), midTurn: kind === 'midTurn' });
    } else if (kind === 'tokens') {
      const cachedInput = asCount(data.usage?.cacheReadTokens);
      const input = asCount(asCount(data.usage?.inputTokens) - cachedInput);
      this.visit({ type: 'tokens', ...place, input, cachedInput, output: asCount(data.usage?.outputTokens) });
    } else if (kind === 'compaction') {
      this.visit({ type: 'compaction', ...place, summary: asText(data.summaryContent) || null });
    } else if (kind === 'plan') {
      const todos = readTodos(this.logPath);
      if (todos) this.visit({ type: 'plan', ...place, todos });
    } else if (kind === 'result') this.readResult(data, place.offset);
    else this.readDetail(record, place);
  }

  settle(): void {
    for (const call of this.calls.values()) this.visit(unfinished(call));
    this.calls.clear();
  }

  private readDetail(record: LogRecord, place: Pick<Call, 'offset' | 'at'>): void {
    const data: LogRecord = record.data ?? {};
    const kind = limitOf(record);
    if (kind) this.visit({ type: 'limit', ...place, kind, resetsAt: null });
    else if (record.type === 'abort') this.visit({ type: 'interrupt', ...place });
    else if (record.type === 'tool.execution_start') {
      if (!changesTodos(record)) this.calls.set(data.toolCallId, { ...place, ...actionOf(data) });
    } else {
      const text = asText(data.content ?? data.summary);
      if (text.trim() && !isSubagents(record)) this.visit({ type: 'agent', ...place, text });
    }
  }

  /** Returns false if the record must be parsed after all. */
  private readResultEnds(span: Span): boolean {
    const ends = readEnds(this.file, span, '"result":{"content":"');
    const toolCallId = ends && SUCCESS.exec(ends.before)?.[1];
    const action = this.calls.get(toolCallId ?? '')?.action;
    if (!ends || !(action === 'tool' || (action === 'run' && EXIT.test(ends.output)))) return false;
    this.readResult({ toolCallId, success: true, result: { content: ends.output } }, span.offset);
    return true;
  }

  private readResult(
    { toolCallId, success, result, error, shellExecution, fileEdits }: LogRecord,
    offset: number,
  ): void {
    const call = this.calls.get(toolCallId);
    if (!call) return;
    this.calls.delete(toolCallId);
    const { action, subject, at } = call;
    if (!success) {
      if (action === 'run' || REFUSALS.includes(error?.code)) this.visit(unfinished({ ...call, offset }));
    } else if (action === 'run') {
      const text = asText(result?.content);
      // A command that went to the background has no code.
      const code = shellExecution?.exitCode ?? EXIT.exec(text)?.[1];
      const exitCode = Number.isInteger(Number(code)) ? Number(code) : null;
      this.visit({ type: 'run', offset, at, command: subject, exitCode, output: boundOutput(text.replace(EXIT, '')) });
    } else if (action === 'edit') {
      const paths = fileEdits ? asRecords(fileEdits).map(({ path }) => asText(path)) : [subject];
      for (const path of paths) this.visit({ type: 'edit', offset, at, path });
    }
  }
}

function unfinished(call: Call): EventOf<'unfinished'> {
  return { type: 'unfinished', ...call };
}

function actionOf({ toolName, arguments: input }: LogRecord): Pick<Call, 'action' | 'subject'> {
  const command = toolName === 'bash' ? asText(input?.command) : '';
  const patched = (): string | undefined => PATCHED_FILE.exec(asText(input?.input ?? input))?.[1];
  const path = EDIT_TOOLS.includes(toolName) ? asText(input?.path) || patched() : '';
  return { action: command ? 'run' : path ? 'edit' : 'tool', subject: command || path || asText(toolName) };
}
