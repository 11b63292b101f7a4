import { type LogFile, readRecord, recordHolds, type Span } from '../log/file.ts';
import { capture, detach, fits, type Line, lacks, STRING_BODY, sticky } from '../log/lines.ts';
import { type Kind, NO_ROW, type Outline } from '../log/outline.ts';
import type { Outliner } from '../log/read.ts';
import { asRecords, asText, type LogRecord } from '../log/record.ts';
import { limitOf, resultsOf, wordsOf } from './rows.ts';

// These fit rows as Claude spells them. A line that fits none is parsed, so they only ever save time.
const NOTE = /\{"type":"(?!user"|assistant"|attachment"|system")[\w-]+"/y;
const LINK = /\{"parentUuid":(?:null|"[^"\n]+"),"isSidechain":false,(?:"(?!type")\w+":"[^"\\\n]*",)*/y;
const PARENT_AT = '{"parentUuid":'.length;
const NOISE =
  /"attachment":\{"type":"(?!queued_command)|"type":"system","subtype":"(?!compact_boundary)|"type":"progress"/y;
const USER = String.raw`"type":"user","message":\{"role":"user","content":`;
const PROMPT = sticky(
  String.raw`${USER}"[!#-;=-Z^-~\xc3-\xe0\xe4-\xee]${STRING_BODY}"\},"uuid":"[\w-]+","timestamp":"[^"\n]*"` +
    String.raw`(?:,"permissionMode":"\w+")?(?:,"origin":\{"kind":"human"\}|,"promptSource":"(?:typed|sdk)"|,"userType"|\})`,
);
const RESULT = sticky(
  String.raw`${USER}\[\{(?:"tool_use_id":"([\w-]+)","type":"tool_result","content":(?!"The user doesn)|"type":"tool_result","content":"(?:Exit code|<tool_use_error>))`,
);
const MESSAGE = String.raw`"message":\{(?:"\w+":"[^"\\\n<]*",)+"content":\[\{"type":`;
const AGENT = sticky(
  String.raw`${MESSAGE}(?:"tool_use","id":"[\w-]+","name":"(?!TodoWrite|Task[CU]|AskUser)|"thinking"|"text","text":"${STRING_BODY}"\}\])`,
);

const KNOWN_NOTES =
  /^(?:summary|system|attachment|progress|queue-operation|file-history-.*|api-request.*|last-prompt|.*mode|.*-title|cost-state|atis-latch|call-started|tools-used)$/;
const WATCHED_TOOLS = new Map<unknown, Kind>([
  ['TodoWrite', 'plan'],
  ['TaskCreate', 'planChange'],
  ['TaskUpdate', 'planChange'],
  ['AskUserQuestion', 'detail'],
]);
/** How many rows back the parent of a prompt is looked for, when no earlier prompt had the same one. */
const PARENT_SEARCH = 200;
const TAIL_BYTES = 1024;

/**
 * Rows form a tree, and each names its parent in its first bytes. Calls made side by side branch it too, so a rewind
 * is only a row that hangs where an earlier message of the user's did, or from the end of a branch that was left.
 */
export class ClaudeOutliner implements Outliner {
  /** For the id of each such parent, the row of the outline that its children follow. A root's parent is ''. */
  private readonly forkPoints = new Map<string, number>();
  /** Calls whose result must be read even by a skim. */
  private readonly watched = new Map<string, Kind>();
  private forked = false;
  private readonly previous = { offset: 0, length: 0, text: '', start: 0 };

  constructor(
    private readonly file: LogFile,
    private readonly outline: Outline,
  ) {}

  add(line: Line): void {
    if (this.outline.tip !== NO_ROW && fits(NOTE, line)) return;
    const kind = fits(LINK, line) ? this.kindAt(line, LINK.lastIndex) : undefined;
    if (kind === undefined) this.addParsed(line);
    // The agent's own rows never begin a branch, though they may go on with one that was left.
    else if (!this.forked && (kind === 'detail' || kind === 'result')) this.place(line, undefined, kind);
    else this.place(line, parentOf(line), kind);
  }

  finish(): string | null {
    // A row without content, written late, is no sign of which branch is live.
    this.outline.tip = this.outline.last;
    return asText(readRecord(this.file, this.previous)?.gitBranch) || null;
  }

  /** Null for a row of no interest, and undefined for one that must be parsed. */
  private kindAt(line: Line, from: number): Kind | null | undefined {
    if (fits(AGENT, line, from)) return 'detail';
    if (fits(RESULT, line, from)) {
      const isWatched = this.watched.size > 0 && this.watched.has(capture(RESULT, line, from)?.[1] ?? '');
      return isWatched || this.mayHoldWords(line) ? undefined : 'result';
    }
    if (fits(NOISE, line, from)) return null;
    return fits(PROMPT, line, from) ? 'user' : undefined;
  }

  /** What the user adds when approving a call follows its result. Of a long row, the end tells who approved. */
  private mayHoldWords(line: Line): boolean {
    if (line.start + line.length <= line.text.length) return !lacks(line, '},{"type":"text"');
    return this.file.read(line.offset + line.length - TAIL_BYTES, TAIL_BYTES).includes('"source":"user_');
  }

  private addParsed(line: Line): void {
    const row = readRecord(this.file, line);
    if (!row) this.outline.sawUnknown ||= !line.open;
    if (!row || row.isSidechain) return;
    const kind = this.kindOf(row);
    if (!kind && !KNOWN_NOTES.test(asText(row.type))) this.outline.sawUnknown = true;
    if (row.subtype === 'compact_boundary') {
      // A summary of the last turns alone hangs where they began, but does not take them back.
      const parent = row.compactMetadata?.messagesSummarized ? '' : asText(row.logicalParentUuid);
      this.place(line, parent || undefined, null);
    } else if (kind || row.uuid) this.place(line, 'parentUuid' in row ? asText(row.parentUuid) : undefined, kind);
  }

  private kindOf(row: LogRecord): Kind | null {
    const words = wordsOf(row);
    if (words) return words.midTurn ? 'midTurn' : 'user';
    if (!row.message?.content || (row.type !== 'user' && row.type !== 'assistant')) return null;
    if (row.isCompactSummary) return 'compaction';
    if (limitOf(row)) return 'limit';
    let kind: Kind = 'detail';
    for (const block of asRecords(row.message.content)) {
      const watchedAs = block.type === 'tool_use' ? WATCHED_TOOLS.get(block.name) : undefined;
      if (watchedAs) this.watched.set(block.id, watchedAs);
      kind = watchedAs ?? kind;
    }
    for (const { tool_use_id: id } of resultsOf(row)) {
      kind = this.watched.get(id) ?? kind;
      this.watched.delete(id);
    }
    return kind;
  }

  private place(line: Line, parent: string | undefined, kind: Kind | null): void {
    const { outline, previous } = this;
    if (parent !== undefined) {
      const point = this.forkPoints.get(parent) ?? (kind === 'user' ? this.searchParent(parent) : undefined);
      if (point !== undefined && point !== outline.tip) {
        const leaf = asText(readRecord(this.file, previous)?.uuid);
        if (leaf) this.forkPoints.set(leaf, outline.tip);
        outline.tip = point;
        this.forked = true;
      }
      if (kind === 'user') this.forkPoints.set(parent, outline.tip);
    }
    if (kind) outline.add(line, kind);
    previous.offset = line.offset;
    previous.length = line.length;
    previous.text = line.text;
    previous.start = line.start;
  }

  /** Resuming drops some rows from the chain, so a rewind after it can hang from a row that no prompt hung from. */
  private searchParent(parent: string): number | undefined {
    const { outline, previous } = this;
    if (!parent || previous.text.slice(previous.start, previous.start + previous.length).includes(parent))
      return undefined;
    // A long row has its id in the middle, and parsing all of them would take longer than the rest of the scan.
    if (recordHolds(this.file, previous, `"uuid":"${parent}"`)) return undefined;
    const idOf = (span: Span): unknown => readRecord(this.file, span)?.uuid;
    if (idOf(previous) === parent) return undefined;
    let passedPrompt = false;
    for (let row = outline.tip, left = PARENT_SEARCH; row !== NO_ROW && left > 0; row = outline.before(row), left--) {
      if (idOf(outline.span(row)) === parent) return passedPrompt ? row : undefined;
      passedPrompt ||= outline.kind(row) === 'user';
    }
    return undefined;
  }
}

function parentOf({ text, start }: Line): string {
  const quote = start + PARENT_AT;
  return text[quote] === '"' ? detach(text.slice(quote + 1, text.indexOf('"', quote + 1))) : '';
}
