import { weightOf } from './terms.ts';

const FENCED = /(?:([:：])[ \r]*\n(?:\r?\n)?|^)```[\s\S]*?(?:^```.*$|$(?![\s\S]))/gm;
const LEAD_IN = /[:：]$/m;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)])\s|^\s*・/;
/** Not after an initial, a number or a common abbreviation. */
const SENTENCE_END = /(?<=[.!?])(?<!(?:\b\w|\b(?:etc|vs|bzw|ca|ggf|inkl))\.)\s+|(?<=[。！？])(?![」）])/;
const NOT_PROSE = /[-=_/\\:;(){}[\]<>|*#$@~^+\d]/g;
const TRACE_LINE = /^\s+at |^\s*File "|^\s*(?:\$|>|\||[+-]{3}|@@) |^\s{4,}\S|^\t|^\S+:\d+:\d+: /;

/** "No." means nothing without the sentence beside it. */
const FRAGMENT_WEIGHT = 22;
const WRAPPED_LINE_LENGTH = 60;
const LIST_LENGTH = 400;
const FENCE_LINES = 3;
/** Of a huge paste, what its author wrote is at one end or the other. */
const END_LENGTH = 50_000;

/** A stack trace, code or a log line, which somebody pasted and did not say. */
export function isPasted(line: string): boolean {
  if (TRACE_LINE.test(line) && !LIST_ITEM.test(line)) return true;
  // A lead-in makes what follows it part of a sentence.
  const said = /^(.{12,}?[:：])(?:\n| `)/.exec(line.slice(0, LIST_LENGTH))?.[1] ?? line;
  return said.length - said.replace(NOT_PROSE, '').length > 0.22 * weightOf(said) + 2;
}

function continues(block: string, line: string): boolean {
  // "Leave these alone:" and its list make sense only together.
  if (LIST_ITEM.test(line)) return LEAD_IN.test(block) && block.length + line.length < LIST_LENGTH;
  return (
    block.length > WRAPPED_LINE_LENGTH &&
    /[a-z,]$/.test(block.slice(-1)) &&
    /^[a-z]/.test(line) &&
    !isPasted(block.slice(-200))
  );
}

/** A short fence stays with the words that lead up to it, as inline code. Any other is a paste, and is only marked. */
function withoutFences(text: string): string {
  return text.replace(FENCED, (fence, before: string | undefined) => {
    if (!before) return '';
    const code = fence
      .split('\n')
      .filter((line) => line.trim() && !line.includes('```'))
      .slice(1);
    const short = code.length <= FENCE_LINES && fence.length < LIST_LENGTH;
    return short ? `${before} \`${code.join(' ⏎ ')}\`` : `${before} [${code.length} pasted lines]`;
  });
}

function blocksOf(text: string): string[] {
  const blocks: string[] = [];
  let gap = false;
  for (const line of withoutFences(text).split(/\r?\n/)) {
    const last = blocks.at(-1);
    if (!line.trim()) gap = true;
    else {
      if (last && continues(last, line) && (!gap || LIST_ITEM.test(line)))
        blocks[blocks.length - 1] = `${last}\n${line}`;
      else blocks.push(line);
      gap = false;
    }
  }
  return blocks;
}

function splitBlock(block: string): string[] {
  if (block.includes('\n') && LIST_ITEM.test(block.slice(block.lastIndexOf('\n') + 1))) return [block];
  const sentences: string[] = [];
  let start = 0;
  let end = 0;
  for (const piece of block.split(SENTENCE_END)) {
    end = block.indexOf(piece, end) + piece.length;
    const rest = block.slice(end, end + FRAGMENT_WEIGHT);
    if (weightOf(block.slice(start, end)) < FRAGMENT_WEIGHT || weightOf(rest) < FRAGMENT_WEIGHT) continue;
    sentences.push(block.slice(start, end));
    start = end;
  }
  return [...sentences, block.slice(start)].filter((sentence) => sentence.trim());
}

/** A message in pieces that can each be quoted alone, word for word. Fenced code is left out. */
export function sentencesOf(text: string): string[] {
  const ends = text.length > 2 * END_LENGTH ? [text.slice(0, END_LENGTH), text.slice(-END_LENGTH)] : [text];
  return ends.flatMap(blocksOf).flatMap(splitBlock);
}
