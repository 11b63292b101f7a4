import { resolve } from 'node:path';
import type { LogEvent } from '../../domain/log/events.ts';
import { type LogFile, readRecord, type Span } from '../log/file.ts';
import { limitOfError } from '../log/google-error.ts';
import type { Kind } from '../log/outline.ts';
import { boundOutput } from '../log/output.ts';
import type { Interpreter, Visit } from '../log/read.ts';
import { asCount, asRecords, asText, type LogRecord, parseRecord, textsOf, timeOf } from '../log/record.ts';
import { asTodos } from '../log/todos.ts';
import { apiErrorOf, isFromModel, isInterrupt, outputOf, summaryOf, wordsOf } from './messages.ts';

type Place = Pick<LogEvent, 'offset' | 'at'>;

const EDIT_TOOLS = ['write_file', 'replace'];
const OUTPUT_LABEL = 'Output: ';
/** The lines that Gemini adds below a command's output. An exit code of 0 is left out. */
const TRAILER =
  /(?:\nExit Code: (-?\d+))?(\nSignal: \w+)?(?:\nBackground PIDs: [\d, ]+)?(?:\nProcess Group PGID: \d+)?$/;
const TRAILER_LENGTH = 400;

/** A message holds its calls and their results, so nothing waits from one record to the next. */
export class GeminiInterpreter implements Interpreter {
  constructor(
    private readonly file: LogFile,
    private readonly visit: Visit,
    /** What relative paths start from. */
    private readonly root: string | undefined,
  ) {}

  read(span: Span, kind: Kind): void {
    const message = readRecord(this.file, span);
    if (!message) return;
    const place = { offset: span.offset, at: timeOf(message) };
    if (isFromModel(message)) this.readAnswer(message, place);
    else if (kind === 'compaction') this.visit({ type: 'compaction', ...place, summary: summaryOf(message) || null });
    else if (isInterrupt(message)) this.visit({ type: 'interrupt', ...place });
    else {
      const words = wordsOf(message);
      const limit = limitOfError(apiErrorOf(message), place.at);
      if (words) this.visit({ type: 'user', ...place, ...words });
      if (limit) this.visit({ type: 'limit', ...place, ...limit });
    }
  }

  settle(): void {}

  private readAnswer({ content, tokens, toolCalls }: LogRecord, place: Place): void {
    const text = textsOf(Array.isArray(content) ? asRecords(content).filter((part) => !part.thought) : content).join(
      '',
    );
    if (text.trim()) this.visit({ type: 'agent', ...place, text });
    if (tokens) {
      const cachedInput = asCount(tokens.cached);
      const input = asCount(asCount(tokens.input) - cachedInput) + asCount(tokens.tool);
      this.visit({
        type: 'tokens',
        ...place,
        input,
        cachedInput,
        output: asCount(tokens.output) + asCount(tokens.thoughts),
      });
    }
    for (const call of asRecords(toolCalls)) this.readCall(call, place);
  }

  private readCall(call: LogRecord, place: Place): void {
    const name = asText(call.name);
    const args: LogRecord = call.args ?? {};
    const command = name === 'run_shell_command' ? asText(args.command) : '';
    const file = EDIT_TOOLS.includes(name) ? asText(args.file_path) : '';
    const path = file && this.root ? resolve(this.root, file) : file;
    if (call.status === 'error' && !command) return;
    if (call.status !== 'success' || (command && /^Command was (?:automatically )?cancelled/.test(outputOf(call)))) {
      const action = command ? 'run' : path ? 'edit' : 'tool';
      this.visit({ type: 'unfinished', ...place, action, subject: command || path || name });
    } else if (command) this.visit({ type: 'run', ...place, command, ...readRun(outputOf(call)) });
    else if (path) this.visit({ type: 'edit', ...place, path });
    else if (name === 'write_todos') {
      const live = asRecords(args.todos).filter(({ status }) => status !== 'cancelled');
      this.visit({ type: 'plan', ...place, todos: asTodos(live, 'description') });
    } else if (name === 'ask_user') {
      const text = readAnswers(args, outputOf(call));
      if (text) this.visit({ type: 'user', ...place, text, midTurn: true });
    }
  }
}

function readRun(result: string): { exitCode: number | null; output: string } {
  const [trailer = '', code, signal] = TRAILER.exec(result.slice(-TRAILER_LENGTH)) ?? [];
  // A command in the background, or a long output that was cut, is told in other words.
  const isPlain = result.startsWith(OUTPUT_LABEL);
  const output = result.slice(isPlain ? OUTPUT_LABEL.length : 0, result.length - trailer.length);
  const exitCode = code ? Number(code) : !signal && (isPlain || trailer) ? 0 : null;
  return { exitCode, output: output === '(empty)' ? '' : boundOutput(output) };
}

/** An answer such as "the second" means nothing without its question. */
function readAnswers({ questions }: LogRecord, output: string): string {
  const answers = parseRecord(output)?.answers ?? {};
  return asRecords(questions)
    .flatMap(({ question }, index) => (asText(answers[index]) ? `${asText(question)} → ${answers[index]}` : []))
    .join('\n');
}
