import type { LogFile, Span } from './file.ts';
import { STRING_BODY } from './lines.ts';

const START_BYTES = 2048;
const END_BYTES = 6144;
/** Room for the other fields of a record, and for escapes. */
const RAW_START_BYTES = 4096;
const RAW_END_BYTES = 9216;
const UP_TO_QUOTE = new RegExp(`^${STRING_BODY}`);

/** The start and the end of a command's output, cut between lines where it has any. */
export function boundOutput(output: string): string {
  if (output.length <= START_BYTES || Buffer.byteLength(output) <= START_BYTES + END_BYTES) return output;
  const start = Buffer.from(output.slice(0, START_BYTES)).toString('utf8', 0, START_BYTES);
  const end = Buffer.from(output.slice(-END_BYTES)).subarray(-END_BYTES).toString();
  const startCut = start.lastIndexOf('\n');
  const endCut = end.indexOf('\n');
  return [
    startCut > 0 ? start.slice(0, startCut) : start.replace(/\ufffd$/, ''),
    endCut !== -1 && end.slice(endCut).trim() ? end.slice(endCut + 1) : end.replace(/^\ufffd+/, ''),
  ].join('\n…\n');
}

/** A long record without its middle. */
export interface Ends {
  /** The record up to the output's opening quote, and from its closing quote. */
  before: string;
  after: string;
  /** As much as `boundOutput` keeps, and a little more. */
  output: string;
}

/**
 * Reads a record whose output begins after `opening`, and which also ends in that output or a copy of it.
 * Gives nothing for a record that is short or laid out otherwise: that one must be parsed.
 */
export function readEnds(file: LogFile, { offset, length }: Span, opening: string): Ends | undefined {
  if (length < 2 * (RAW_START_BYTES + RAW_END_BYTES)) return undefined;
  const head = file.read(offset, RAW_START_BYTES).toString();
  const opensAt = head.indexOf(opening) + opening.length;
  if (opensAt < opening.length) return undefined;
  // Either cut may fall inside an escape.
  const start = upToQuote(head.slice(opensAt)).replace(/\\+(u\w{0,3})?$/, '');
  if (opensAt + start.length < head.length - 16) return undefined;
  const tail = file
    .read(offset + length - RAW_END_BYTES, RAW_END_BYTES)
    .toString()
    .replace(/^[\\"]*./s, '');
  const end = upToQuote(tail);
  const [first, last] = [decode(start), decode(end)];
  if (Buffer.byteLength(first) < START_BYTES + 64 || Buffer.byteLength(last) < END_BYTES + 64) return undefined;
  return { before: head.slice(0, opensAt), after: tail.slice(end.length), output: first + last };
}

function upToQuote(json: string): string {
  return UP_TO_QUOTE.exec(json)?.[0] ?? '';
}

function decode(body: string): string {
  try {
    return JSON.parse(`"${body}"`);
  } catch {
    return '';
  }
}
