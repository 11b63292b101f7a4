import { type LogFile, readRecord } from '../log/file.ts';
import { capture, detach, type Line, lacks } from '../log/lines.ts';
import { type Kind, NO_ROW, type Outline } from '../log/outline.ts';
import type { Outliner } from '../log/read.ts';
import { asText, type LogRecord } from '../log/record.ts';
import { limitOf, wordsOf } from './entries.ts';

/** Fits the commonest entries as pi spells them. Any other line is parsed, so this only ever saves time. */
const MESSAGE =
  /\{"type":"message","id":"([\w-]+)","parentId":"([\w-]+)","timestamp":"[^"\n]*","message":\{"role":"(assistant|toolResult|system|user(?=","content":\[\{"type":"text","text":"[^"\\ <]))"/y;
const KNOWN_NOTES = /^(?:session(?:_info)?|\w+_change|custom(?:_message)?|context_edit|branch_summary|label|message)$/;

/** Entries form a tree, in which the one written last is on the live branch. */
export class PiOutliner implements Outliner {
  /** For each entry's id, the row that its children follow. */
  private readonly rows = new Map<string, number>();

  constructor(
    private readonly file: LogFile,
    private readonly outline: Outline,
  ) {}

  add(line: Line): void {
    const [, id = '', parent, role] = capture(MESSAGE, line) ?? [];
    if (!role || (role === 'assistant' && !lacks(line, '"errorMessage"'))) return void this.addParsed(line);
    this.follow(parent);
    if (role === 'user') this.outline.add(line, this.kindOfWords());
    else if (role !== 'system') this.outline.add(line, role === 'assistant' ? 'detail' : 'result');
    this.rows.set(detach(id), this.outline.tip);
  }

  finish(): null {
    return null;
  }

  private addParsed(line: Line): void {
    const { outline } = this;
    const entry = readRecord(this.file, line);
    if (!entry) outline.sawUnknown ||= !line.open;
    if (!entry) return;
    this.follow(entry.parentId);
    // pi takes a failed request out of the context when it tries again, so that one stopped nothing.
    const isWithdrawn = entry.type === 'context_edit' && this.rows.get(entry.targetId) === outline.tip;
    if (isWithdrawn && outline.kind(outline.tip) === 'limit') outline.tip = outline.before(outline.tip);
    const kind = this.kindOf(entry);
    if (kind) outline.add(line, kind);
    else outline.sawUnknown ||= !KNOWN_NOTES.test(asText(entry.type));
    this.rows.set(asText(entry.id), outline.tip);
  }

  /** The oldest logs name no parents, and a damaged line may have been one. Both go on from the entry before. */
  private follow(parent: unknown): void {
    if (parent === null) this.outline.tip = NO_ROW;
    else if (typeof parent === 'string') this.outline.tip = this.rows.get(parent) ?? this.outline.tip;
  }

  /** A message that follows a tool's result, and not an answer, was sent while the agent worked. */
  private kindOfWords(): Kind {
    return this.outline.kind(this.outline.tip) === 'result' ? 'midTurn' : 'user';
  }

  private kindOf(entry: LogRecord): Kind | undefined {
    if (entry.type === 'compaction') return 'compaction';
    if (entry.usage) return 'tokens';
    if (wordsOf(entry)) return this.kindOfWords();
    const role = entry.type === 'message' ? entry.message?.role : undefined;
    if (role === 'assistant') return limitOf(entry.message) ? 'limit' : 'detail';
    return role === 'toolResult' ? 'result' : role === 'bashExecution' ? 'detail' : undefined;
  }
}
