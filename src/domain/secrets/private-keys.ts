import { endOfMatch, matchFrom, type Span } from './spans.ts';

const MARKER = /-{4,5} ?(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
/** Between two lines of a key: real or escaped line ends, indents, quotes, diff signs and line numbers. */
const GAP = /(?:[\s"'`,>#*|→+-]|\\{1,4}[nr"]?|\d{1,6}(?=[\t:→|])[\t:→|]){0,80}/y;
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}/y;
const LINE = /(?:[A-Za-z\d+/=]|\\\/){1,8192}/y;
const LINE_ENDS_TEXT = /[\r\n"'…]|\\|\.\.\.|$/y;
const FULL_LINE = 20;

/** Key blocks, whole or cut off at either end. A marker with no key beside it is only talk about keys. */
export function findPrivateKeys(text: string, spans: Span[]): void {
  if (!text.includes('PRIVATE KEY')) return;
  let floor = 0;
  for (let marker = matchFrom(MARKER, text, 0); marker; marker = matchFrom(MARKER, text, floor)) {
    const markerEnd = marker.index + marker[0].length;
    if (marker[1] === 'BEGIN') {
      floor = endOfKey(text, markerEnd);
      if (floor > markerEnd) spans.push([marker.index, floor]);
    } else {
      const start = startOfKey(text, floor, marker.index);
      if (start < marker.index) spans.push([start, markerEnd]);
      floor = markerEnd;
    }
  }
}

function endOfKey(text: string, from: number): number {
  let end = from;
  let cursor = from;
  let short = 0;
  // A key's last line is short, and PGP adds a checksum line.
  while (short < 3) {
    const start = endOfMatch(GAP, text, cursor);
    if (text.startsWith('END ', start) && cursor > from) {
      const marker = matchFrom(MARKER, text.slice(cursor, start + 60), 0);
      if (marker) return cursor + marker.index + marker[0].length;
    }
    cursor = endOfMatch(HEADER, text, start);
    if (cursor >= 0) continue;
    cursor = endOfMatch(LINE, text, start);
    if (cursor < 0) break;
    if (cursor - start >= FULL_LINE && short === 0) {
      end = cursor;
    } else if (short++ === 0 && cursor - start > 3 && endOfMatch(LINE_ENDS_TEXT, text, cursor) >= 0) {
      if (/.[A-Z\d+/=]/.test(text.slice(start, cursor))) end = cursor;
    }
  }
  return end;
}

/** Walks back from an END marker whose BEGIN was cut away, over lines of base64. */
function startOfKey(text: string, floor: number, marker: number): number {
  const before = text.slice(floor, marker).replace(/\\[nr]/g, '  ');
  let start = marker;
  let short = 0;
  let previous = before.length;
  for (const word of [...before.matchAll(/[A-Za-z\d+/=]+/g)].reverse()) {
    const [line] = word;
    if (previous - word.index - line.length > 40) break;
    previous = word.index;
    if (/^(?:\d{1,6}|\+)$/.test(line)) continue;
    const encoded = /.[A-Z+=]/.test(line);
    if (encoded && (line.length >= FULL_LINE || line.endsWith('=') || (word.index === 0 && start < marker))) {
      start = floor + word.index;
    } else if (start < marker || ++short > 2) break;
  }
  return start;
}
