import type { EventOf, LogEvent } from '../../domain/log/events.ts';
import { type LogFile, readRecord, type Span } from '../log/file.ts';
import { limitOfError } from '../log/google-error.ts';
import type { Kind } from '../log/outline.ts';
import { boundOutput } from '../log/output.ts';
import type { Interpreter, Visit } from '../log/read.ts';
import { asCount, asRecords, asText, type LogRecord } from '../log/record.ts';
import { timeOfStep, wordsOf } from './steps.ts';

type Place = Pick<LogEvent, 'offset' | 'at'>;
type Call = Omit<EventOf<'unfinished'>, 'type'>;

const EDIT_TOOLS = ['write_to_file', 'replace_file_content', 'multi_replace_file_content'];
const TIMES = /^(?:(?:Created|Completed) At: .*\n)*\s*/;
const EXIT = /^The command exited with code (-?\d+)\.(?:\s*Output:\n?)?/;
const REFUSAL = /user denied|declined|denied by/i;

export class AntigravityInterpreter implements Interpreter {
  /** A result does not name its call. Results follow in the order of the calls. */
  private readonly calls: Call[] = [];

  constructor(
    private readonly file: LogFile,
    private readonly visit: Visit,
  ) {}

  read(span: Span, kind: Kind): void {
    const step = readRecord(this.file, span);
    if (kind === 'result') return void this.readResult(step ?? {}, span.offset);
    if (!step) return;
    this.settle();
    const place = { offset: span.offset, at: timeOfStep(step) };
    if (kind === 'detail') this.readAnswer(step, place);
    else if (kind === 'user') this.visit({ type: 'user', ...place, text: wordsOf(step), midTurn: false });
    else if (kind === 'compaction') {
      const summary = asText(step.content).replace('# Resuming from a compaction', '').trim();
      this.visit({ type: 'compaction', ...place, summary: summary || null });
    } else {
      const limit = limitOfError(asText(step.error), place.at);
      if (limit) this.visit({ type: 'limit', ...place, ...limit });
    }
  }

  settle(): void {
    for (const call of this.calls.splice(0)) this.visit({ type: 'unfinished', ...call });
  }

  private readAnswer(step: LogRecord, place: Place): void {
    if (asText(step.content).trim()) this.visit({ type: 'agent', ...place, text: step.content });
    const input = asCount(step.input_tokens);
    const cachedInput = asCount(step.cache_read_tokens);
    const output = asCount(step.output_tokens);
    if (input + cachedInput + output > 0) this.visit({ type: 'tokens', ...place, input, cachedInput, output });
    for (const { name, args } of asRecords(step.tool_calls)) {
      const command = name === 'run_command' ? asText(args?.CommandLine) : '';
      // An artifact, such as a plan, is written to Antigravity's own folder.
      const path = EDIT_TOOLS.includes(name) && !args?.ArtifactMetadata ? asText(args?.TargetFile) : '';
      const action = command ? 'run' : path ? 'edit' : 'tool';
      this.calls.push({ ...place, action, subject: command || path || asText(name) });
    }
  }

  private readResult({ status, content, error }: LogRecord, offset: number): void {
    const call = this.calls.shift();
    if (!call) return;
    const { action, subject, at } = call;
    const text = asText(content).replace(TIMES, '');
    if (action === 'run' && (status === 'DONE' || status === 'RUNNING')) {
      const [heading = '', code] = EXIT.exec(text) ?? [];
      const output = boundOutput(text.slice(heading.length));
      this.visit({ type: 'run', offset, at, command: subject, exitCode: code ? Number(code) : null, output });
    } else if (status === 'DONE') {
      if (action === 'edit') this.visit({ type: 'edit', offset, at, path: subject });
    } else if (action === 'run' || REFUSAL.test(text + asText(error))) this.visit({ type: 'unfinished', ...call });
  }
}
