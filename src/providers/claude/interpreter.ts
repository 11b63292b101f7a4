import type { EventOf, Todo } from '../../domain/log/events.ts';
import { type LogFile, readRecord, type Span } from '../log/file.ts';
import type { Kind } from '../log/outline.ts';
import { boundOutput, readEnds } from '../log/output.ts';
import type { Interpreter, Visit } from '../log/read.ts';
import { asCount, asRecords, asText, fromEpochSeconds, type LogRecord, textsOf, timeOf } from '../log/record.ts';
import { asTodos } from '../log/todos.ts';
import { isInterrupt, isRefusal, limitOf, resultsOf, summaryOf, wordsOf } from './rows.ts';
import { TaskList } from './task-list.ts';

/** A call that waits for its result. What comes of it bears its time, as a long result's own is costly to find. */
interface Call {
  name: string;
  input: LogRecord;
  action: EventOf<'unfinished'>['action'];
  subject: string;
  offset: number;
  at: string | null;
}

const EDIT_TOOLS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];
const EXIT_CODE = /^Exit code (\d+)\n?/;
const HEAD_BYTES = 512;
/** Only a call that succeeded has its id first. */
const RESULT = /"content":\[\{(?:"tool_use_id":"([\w-]+)",)?"type":"tool_result"/;

export class ClaudeInterpreter implements Interpreter {
  private readonly calls = new Map<string, Call>();
  private readonly tasks = new TaskList();
  /** Each block of a message is a row, and the last has the full count. */
  private tokens: EventOf<'tokens'> | undefined;
  private messageId: unknown;

  constructor(
    private readonly file: LogFile,
    private readonly visit: Visit,
  ) {}

  read(span: Span, kind: Kind): void {
    if (kind === 'result' && this.readResultEnds(span)) return;
    const row = readRecord(this.file, span);
    if (!row) return;
    const { offset } = span;
    const at = timeOf(row);
    if (row.type === 'assistant') return void this.readAgent(row, offset, at);
    this.countTokens();
    if (kind === 'compaction') return void this.visit({ type: 'compaction', offset, at, summary: summaryOf(row) });
    for (const result of resultsOf(row)) this.readResult(result, row.toolUseResult, offset);
    const words = kind === 'user' || kind === 'midTurn' ? wordsOf(row) : undefined;
    if (words) {
      if (!words.midTurn) this.settle();
      this.visit({ type: 'user', offset, at, text: words.text, midTurn: words.midTurn });
    } else if (kind === 'detail' && isInterrupt(row)) {
      this.settle();
      this.visit({ type: 'interrupt', offset, at });
    }
  }

  settle(): void {
    this.countTokens();
    for (const { action, subject, offset, at } of this.calls.values()) {
      this.visit({ type: 'unfinished', offset, at, action, subject });
    }
    this.calls.clear();
  }

  private readAgent(row: LogRecord, offset: number, at: string | null): void {
    const kind = limitOf(row);
    if (kind) {
      this.settle();
      const resetsAt = fromEpochSeconds(row.quotaLimits?.resetsAt ?? row.apiErrorParams?.rate_limit_info?.resetsAt);
      this.visit({ type: 'limit', offset, at, kind, resetsAt });
    }
    const { id, model, content, usage } = row.message ?? {};
    if (row.isApiErrorMessage || model === '<synthetic>') return;
    const isNew = id === undefined || id !== this.messageId;
    if (isNew) this.countTokens();
    this.messageId = id;
    if (usage && (isNew || this.tokens)) {
      const input = asCount(usage.input_tokens) + asCount(usage.cache_creation_input_tokens);
      const cachedInput = asCount(usage.cache_read_input_tokens);
      this.tokens = { type: 'tokens', offset, at, input, cachedInput, output: asCount(usage.output_tokens) };
    }
    const text = textsOf(content).join('\n');
    if (text.trim()) this.visit({ type: 'agent', offset, at, text });
    for (const block of asRecords(content)) {
      if (block.type === 'tool_use') this.calls.set(block.id, asCall(block, offset, at));
    }
  }

  private countTokens(): void {
    if (this.tokens) this.visit(this.tokens);
    this.tokens = undefined;
  }

  /** Returns false if the row must be parsed after all. */
  private readResultEnds(span: Span): boolean {
    const head = RESULT.exec(this.file.read(span.offset, Math.min(span.length, HEAD_BYTES)).toString('latin1'));
    const succeeded = head?.[1];
    const id = succeeded ?? (head && this.calls.size === 1 ? [...this.calls.keys()][0] : undefined);
    const call = this.calls.get(id ?? '');
    if (!call || call.name === 'ExitPlanMode') return false;
    let content = '';
    if (call.action === 'run') {
      const ends = readEnds(this.file, span, '"type":"tool_result","content":"');
      if (
        !ends ||
        (succeeded && !/^","stderr":"","interrupted":false(?!.*"(?:backgroundTaskId|returnCode))/.test(ends.after))
      )
        return false;
      content = ends.output;
    }
    this.countTokens();
    this.readResult({ tool_use_id: id, content, is_error: !succeeded }, undefined, span.offset);
    return true;
  }

  private readResult(result: LogRecord, details: LogRecord | undefined, offset: number): void {
    const call = this.calls.get(result.tool_use_id);
    if (!call) return;
    this.calls.delete(result.tool_use_id);
    const { action, subject, at } = call;
    const text = textsOf(result.content).join('\n');
    const exit = result.is_error ? EXIT_CODE.exec(text) : null;
    if (isRefusal(result) || details?.interrupted === true || (action === 'run' && result.is_error && !exit)) {
      this.visit({ type: 'unfinished', offset, at, action, subject });
    } else if (action === 'run') {
      // Claude takes some codes for success, such as grep's 1, and does not log them.
      const unknown = call.input.run_in_background || details?.backgroundTaskId || details?.returnCodeInterpretation;
      const exitCode = exit ? Number(exit[1]) : unknown ? null : 0;
      const output = text === '(Bash completed with no output)' ? '' : boundOutput(text.slice(exit?.[0].length));
      this.visit({ type: 'run', offset, at, command: subject, exitCode, output });
    } else if (!result.is_error) {
      if (action === 'edit') this.visit({ type: 'edit', offset, at, path: subject });
      const todos = this.todosAfter(call, text, details);
      if (todos) this.visit({ type: 'plan', offset, at, todos });
      // A plan that the user approved is said nowhere else.
      const plan = call.name === 'ExitPlanMode' ? asText(details?.plan) || asText(call.input.plan) : '';
      if (plan) this.visit({ type: 'agent', offset, at, text: plan });
    }
  }

  private todosAfter({ name, input }: Call, text: string, details: LogRecord | undefined): Todo[] | undefined {
    if (name === 'TodoWrite') return asTodos(input.todos, 'content');
    if (name === 'TaskCreate')
      return this.tasks.create(asText(details?.task?.id) || (/#(\w+)/.exec(text)?.[1] ?? ''), input);
    return name === 'TaskUpdate' && details?.success !== false ? this.tasks.update(input) : undefined;
  }
}

function asCall(block: LogRecord, offset: number, at: string | null): Call {
  const name = asText(block.name);
  const input: LogRecord = block.input ?? {};
  const command = name === 'Bash' ? asText(input.command) : '';
  const path = EDIT_TOOLS.includes(name) ? asText(input.file_path ?? input.notebook_path) : '';
  return {
    name,
    input,
    action: command ? 'run' : path ? 'edit' : 'tool',
    subject: command || path || name,
    offset,
    at,
  };
}
