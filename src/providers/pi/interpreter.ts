import { resolve } from 'node:path';
import type { EventOf, LogEvent } from '../../domain/log/events.ts';
import { type LogFile, readRecord, type Span } from '../log/file.ts';
import type { Kind } from '../log/outline.ts';
import { boundOutput, readEnds } from '../log/output.ts';
import type { Interpreter, Visit } from '../log/read.ts';
import { asCount, asRecords, asText, type LogRecord, textsOf, timeOf } from '../log/record.ts';
import { limitOf, wordsOf } from './entries.ts';

type Place = Pick<LogEvent, 'offset' | 'at'>;

const EDIT_TOOLS = ['edit', 'write'];
const HEAD_BYTES = 512;
const RESULT = /"timestamp":"([^"]+)","message":\{"role":"toolResult","toolCallId":"([^"\\]+)"/;
const AFTER_OUTPUT = /^"\}\],"isError":(true|false)/;
const EXIT_CODE = /(?:^|\n\n)Command exited with code (\d+)$/;
/** A ChatGPT subscription's reset is logged only in these words. */
const MINUTES_LEFT = /Try again in ~(\d{1,6}) min\./;

export class PiInterpreter implements Interpreter {
  /** Calls that wait for their result, as what they become without one. */
  private readonly calls = new Map<string, EventOf<'unfinished'>>();

  constructor(
    private readonly file: LogFile,
    private readonly visit: Visit,
    private readonly cwd: string,
  ) {}

  read(span: Span, kind: Kind): void {
    if (kind === 'result' && this.readResultEnds(span)) return;
    const entry = readRecord(this.file, span);
    if (!entry) return;
    const place = { offset: span.offset, at: timeOf(entry) };
    const message: LogRecord = entry.message ?? {};
    if (kind === 'user' || kind === 'midTurn') {
      this.settle();
      this.visit({ type: 'user', ...place, text: wordsOf(entry), midTurn: kind === 'midTurn' });
    } else if (kind === 'result') this.readResult(message, place);
    else if (message.role === 'assistant') this.readAgent(message, place);
    else if (message.role === 'bashExecution') this.readUserCommand(message, place);
    else {
      this.countTokens(entry.usage, place);
      if (kind === 'compaction') this.visit({ type: 'compaction', ...place, summary: asText(entry.summary) || null });
    }
  }

  settle(): void {
    for (const call of this.calls.values()) this.visit(call);
    this.calls.clear();
  }

  private readAgent(message: LogRecord, place: Place): void {
    this.settle();
    const text = textsOf(message.content).join('\n');
    if (text.trim()) this.visit({ type: 'agent', ...place, text });
    this.countTokens(message.usage, place);
    for (const { type, id, name, arguments: input } of asRecords(message.content)) {
      if (type !== 'toolCall') continue;
      const command = name === 'bash' ? asText(input?.command) : '';
      const path = EDIT_TOOLS.includes(name) ? asText(input?.path) : '';
      const subject = command || (path && resolve(this.cwd, path)) || asText(name);
      this.calls.set(id, { type: 'unfinished', ...place, action: command ? 'run' : path ? 'edit' : 'tool', subject });
    }
    const kind = limitOf(message);
    if (kind || message.stopReason === 'aborted') this.settle();
    if (message.stopReason === 'aborted') this.visit({ type: 'interrupt', ...place });
    if (!kind) return;
    const minutes = Number(MINUTES_LEFT.exec(message.errorMessage)?.[1]);
    this.visit({
      type: 'limit',
      ...place,
      kind,
      resetsAt: new Date(Date.parse(place.at ?? '') + minutes * 60_000).toJSON(),
    });
  }

  /** Returns false if the entry must be parsed after all. */
  private readResultEnds(span: Span): boolean {
    const [, timestamp, toolCallId = ''] =
      RESULT.exec(this.file.read(span.offset, Math.min(span.length, HEAD_BYTES)).toString()) ?? [];
    const action = this.calls.get(toolCallId)?.action;
    if (action === 'tool') return this.calls.delete(toolCallId);
    const ends = action === 'run' ? readEnds(this.file, span, '"content":[{"type":"text","text":"') : undefined;
    const isError = ends && AFTER_OUTPUT.exec(ends.after)?.[1];
    if (!isError) return false;
    this.readResult(
      { toolCallId, content: ends.output, isError: isError === 'true' },
      { offset: span.offset, at: timeOf({ timestamp }) },
    );
    return true;
  }

  private readResult({ toolCallId, isError, content }: LogRecord, place: Place): void {
    const call = this.calls.get(toolCallId);
    this.calls.delete(toolCallId);
    if (call?.action === 'edit' && !isError) this.visit({ type: 'edit', ...place, path: call.subject });
    if (call?.action !== 'run') return;
    const text = textsOf(content).join('\n');
    const exit = isError ? EXIT_CODE.exec(text) : null;
    if (isError && !exit) return void this.visit(call);
    const output = text.slice(0, exit?.index);
    const shown = output === '(no output)' ? '' : boundOutput(output);
    this.visit({ type: 'run', ...place, command: call.subject, exitCode: Number(exit?.[1] ?? 0), output: shown });
  }

  /** With `!!` the user keeps a command from the model, and so from the next one too. */
  private readUserCommand({ command, exitCode, output, excludeFromContext }: LogRecord, place: Place): void {
    if (excludeFromContext || typeof exitCode !== 'number') return;
    this.visit({ type: 'run', ...place, command: asText(command), exitCode, output: boundOutput(asText(output)) });
  }

  private countTokens(usage: LogRecord | undefined, place: Place): void {
    const input = asCount(usage?.input) + asCount(usage?.cacheWrite);
    const counts = { input, cachedInput: asCount(usage?.cacheRead), output: asCount(usage?.output) };
    // pi logs a cost of 0 for a model whose price it does not know.
    const cost = asCount(usage?.cost?.total);
    if (Object.values(counts).some(Boolean))
      this.visit({ type: 'tokens', ...place, ...counts, ...(cost ? { cost } : {}) });
  }
}
