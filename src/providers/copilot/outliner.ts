import { type LogFile, readRecord } from '../log/file.ts';
import { capture, fits, type Line, lacks, STRING_BODY, sticky } from '../log/lines.ts';
import { type Kind, NO_ROW, type Outline } from '../log/outline.ts';
import type { Outliner } from '../log/read.ts';
import { asText } from '../log/record.ts';
import { changesTodos, isSubagents, limitOf, wordsOf } from './records.ts';

// These fit records as Copilot spells them. A line that fits none is parsed, so they only ever save time.
const TYPE = /\{"type":"([\w.]+)","data":\{/y;
const PROMPT = sticky(String.raw`"content":"[!#-\[\]-~\xc3-\xe0\xe4-\xee]${STRING_BODY}",`);
const UNUSUAL_MESSAGE = ['"source"', '"agentId"', '"steering"', '"isAutopilotContinuation"'];

const KINDS = new Map<string, Kind>([
  ['assistant.message', 'detail'],
  ['session.task_complete', 'detail'],
  ['abort', 'detail'],
  ['tool.execution_start', 'detail'],
  ['tool.execution_complete', 'result'],
  ['session.usage_record', 'tokens'],
]);
const PARSED = /^(?:user\.message|session\.(?:start|resume|context_changed|error|compaction_complete))$/;
const KNOWN = /^(?:session|user|assistant|tool|tool_search|hook|system|permission|skill|subagent|mcp|model)\./;

/** The log is one line of events: a rewind takes its records out of the file. */
export class CopilotOutliner implements Outliner {
  private branch: string | null = null;
  private planRow = NO_ROW;

  constructor(
    private readonly file: LogFile,
    private readonly outline: Outline,
  ) {}

  add(line: Line): void {
    const type = capture(TYPE, line)?.[1];
    const isPlain = (): boolean =>
      fits(PROMPT, line, TYPE.lastIndex) && UNUSUAL_MESSAGE.every((word) => lacks(line, word));
    if (type === 'user.message' && isPlain()) this.outline.add(line, 'user');
    else if (!type || PARSED.test(type) || (type === 'tool.execution_start' && !lacks(line, '"sql"')))
      this.addParsed(line);
    else this.addByType(line, type);
  }

  finish(): string | null {
    return this.branch;
  }

  private addByType(line: Line, type: string): void {
    const kind = KINDS.get(type);
    if (kind) this.outline.add(line, kind);
    else this.outline.sawUnknown ||= !KNOWN.test(type);
  }

  private addParsed(line: Line): void {
    const { outline } = this;
    const record = readRecord(this.file, line);
    if (!record) outline.sawUnknown ||= !line.open;
    if (!record || isSubagents(record)) return;
    const { type, data } = record;
    const context = type === 'session.context_changed' ? data : data?.context;
    this.branch = asText(context?.branch) || this.branch;
    if (wordsOf(record)) outline.add(line, data.delivery === 'steering' ? 'midTurn' : 'user');
    else if (limitOf(record)) outline.add(line, 'limit');
    else if (type === 'session.compaction_complete' && data?.success) outline.add(line, 'compaction');
    else if (changesTodos(record)) {
      // Only the list after the last change can be read.
      if (this.planRow !== NO_ROW) outline.replace(this.planRow, outline.span(this.planRow), 'detail');
      this.planRow = outline.add(line, 'plan');
    } else this.addByType(line, asText(type));
  }
}
