import { weightOf } from './terms.ts';

const FENCED = /^```[\s\S]*?(?:^```.*$|$(?![\s\S]))/gm;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)])\s|^\s*・/;
/** Not after an initial, a number or a common abbreviation. */
const SENTENCE_END = /(?<=[.!?])(?<!(?:\b\w|\b(?:etc|vs|bzw|ca|ggf|inkl))\.)\s+|(?<=[。！？])(?![」）])/;
const NOT_PROSE = /[-=_/\\:;(){}[\]<>|*#$@~^+\d]/g;
const TRACE_LINE = /^\s+at |^\s*File "|^\s*(?:\$|>|\||[+-]{3}|@@) |^\s{4,}\S|^\t|^\S+:\d+:\d+: /;

/** "No." means nothing without the sentence beside it. */
const FRAGMENT_WEIGHT = 22;
const WRAPPED_LINE_LENGTH = 60;
const LIST_LENGTH = 400;
/** Of a huge paste, what its author wrote is at one end or the other. */
const END_LENGTH = 10_000;

/** A stack trace, code or a log line, which somebody pasted and did not say. */
export function isPasted(line: string): boolean {
  if (TRACE_LINE.test(line) && !LIST_ITEM.test(line)) return true;
  return line.length - line.replace(NOT_PROSE, '').length > 0.22 * weightOf(line) + 2;
}

function continues(block: string, line: string): boolean {
  // "Leave these alone:" and its list make sense only together.
  if (LIST_ITEM.test(line)) return /[:：]$/m.test(block) && block.length + line.length < LIST_LENGTH;
  return block.length > WRAPPED_LINE_LENGTH && /[a-z,]$/.test(block) && /^[a-z]/.test(line) && !isPasted(block);
}

function blocksOf(text: string): string[] {
  const blocks: string[] = [];
  for (const line of text.replace(FENCED, '').split(/\r?\n/)) {
    const last = blocks.at(-1);
    if (last && continues(last, line)) blocks[blocks.length - 1] = `${last}\n${line}`;
    else blocks.push(line);
  }
  return blocks.filter((block) => block.trim());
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
