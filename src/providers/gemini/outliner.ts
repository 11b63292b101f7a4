import { type LogFile, readRecord, type Span } from '../log/file.ts';
import { limitOfError } from '../log/google-error.ts';
import { capture, detach, fits, type Line, lacks, STRING_BODY, sticky } from '../log/lines.ts';
import { type Kind, NO_ROW, type Outline } from '../log/outline.ts';
import type { Outliner } from '../log/read.ts';
import { asRecords, type LogRecord } from '../log/record.ts';
import { apiErrorOf, isFromModel, isInterrupt, summaryOf, wordsOf } from './messages.ts';

// These fit records as Gemini spells them. A line that fits none is parsed, so they only ever save time.
const SET = /\{"\$set":/y;
const PATCH = /\{"\$patch":/y;
const RESULT = /\{"id":"[\w-]+","timestamp":"[^"\n]*","type":"user","content":\[\{"functionResponse"/y;
const ANSWER = /\{"id":"([\w-]+)","timestamp":"[^"\n]*","type":"gemini","content":"/y;
/** Text that begins with `<`, `[`, `System`, `User` or `Here` may be Gemini's own. */
const PROMPT = sticky(
  String.raw`\{"id":"([\w-]+)","timestamp":"[^"\n]*","type":"user","content":\[\{"text":"(?![<[ \\"]|System|User|Here)${STRING_BODY}"\}\]\}`,
);
const NOTES = ['user', 'gemini', 'info', 'warning', 'error'];

/**
 * A message is written again, under its id, whenever it changes. `$rewindTo` takes turns back. `$patch` only changes
 * what the model will be sent: what it removes was still said and done.
 */
export class GeminiOutliner implements Outliner {
  private readonly rows = new Map<string, number>();
  /** A message that is said is followed by a `$set`. These were not, so far. */
  private unconfirmed: { id: string; row: number }[] = [];

  constructor(
    private readonly file: LogFile,
    private readonly outline: Outline,
  ) {}

  add(line: Line): void {
    if (fits(RESULT, line)) return;
    if (fits(SET, line)) return void this.confirm();
    if (fits(PATCH, line)) return void this.dropCopies();
    const prompt = capture(PROMPT, line)?.[1];
    if (prompt && lacks(line, '<state_snapshot>')) return void this.place(detach(prompt), line, 'user', true);
    const id = capture(ANSWER, line)?.[1];
    if (id && lacks(line, '"write_todos"') && lacks(line, '"ask_user"')) this.place(detach(id), line, 'detail');
    else this.addParsed(line);
  }

  finish(): null {
    return null;
  }

  private addParsed(line: Line): void {
    const record = readRecord(this.file, line);
    if (!record) this.outline.sawUnknown ||= !line.open;
    else if (record.$set) this.confirm();
    else if (record.$patch) this.dropCopies();
    else if (typeof record.$rewindTo === 'string') this.rewind(record.$rewindTo);
    else if (NOTES.includes(record.type)) {
      const kind = kindOf(record);
      if (kind) this.place(String(record.id), line, kind, record.type === 'user');
    } else this.outline.sawUnknown ||= !record.projectHash;
  }

  private place(id: string, span: Span, kind: Kind, mayBeCopy = false): void {
    const known = this.rows.get(id);
    if (known !== undefined) return void this.outline.replace(known, span, kind);
    const row = this.outline.add(span, kind);
    this.rows.set(id, row);
    if (mayBeCopy) this.unconfirmed.push({ id, row });
    else this.confirm();
  }

  private confirm(): void {
    if (this.unconfirmed.length > 0) this.unconfirmed = [];
  }

  /** A compaction writes its summary, then the last turns again under new ids, then a `$patch`. */
  private dropCopies(): void {
    const { outline, unconfirmed } = this;
    const [first] = unconfirmed;
    if (!first) return;
    outline.tip = outline.kind(first.row) === 'compaction' ? first.row : outline.before(first.row);
    // A later rewind names a copy, and means the message that it was made from.
    let original = outline.tip;
    for (const { id } of unconfirmed.filter(({ row }) => outline.kind(row) === 'user').reverse()) {
      while (original !== NO_ROW && outline.kind(original) !== 'user') original = outline.before(original);
      if (original === NO_ROW) break;
      this.rows.set(id, original);
      original = outline.before(original);
    }
    this.confirm();
  }

  private rewind(id: string): void {
    const { outline } = this;
    const row = this.rows.get(id);
    // Gemini itself takes back a request that failed. The user still wants it done.
    if (row === undefined || (row === outline.tip && outline.isMessage(row))) return;
    outline.tip = outline.before(row);
  }
}

function kindOf(message: LogRecord): Kind | undefined {
  if (isFromModel(message)) {
    const tools = asRecords(message.toolCalls)
      .filter(({ status }) => status === 'success')
      .map(({ name }) => name);
    return tools.includes('ask_user') ? 'midTurn' : tools.includes('write_todos') ? 'plan' : 'detail';
  }
  if (summaryOf(message) !== undefined) return 'compaction';
  const words = wordsOf(message);
  if (words) return words.midTurn ? 'midTurn' : 'user';
  if (limitOfError(apiErrorOf(message), null)) return 'limit';
  return isInterrupt(message) ? 'detail' : undefined;
}
