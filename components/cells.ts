import stringWidth from 'string-width';

/** Latin text, punctuation, and the dashboard's own glyphs: one UTF-16 unit is one terminal cell. */
const NARROW = /^[\x20-\x7e\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u2199\u2500-\u25cf✓]*$/;
/** What can join its neighbour into one grapheme. */
const JOINING =
  /\u200c|\u200d|[\p{M}\u1100-\u11ff\uff9e\uff9f\u{1f1e6}-\u{1f1ff}\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e007f}]/u;
/** `Intl.Segmenter` slows down with the square of the length on Node 20. */
const SEGMENT_LENGTH = 256;
const REMEMBERED_WIDTHS = 10_000;

let segmenter: Intl.Segmenter | undefined;
const widths = new Map<string, number>();

/** The characters of a text as a reader counts them. */
export function graphemes(text: string): string[] {
  if (!JOINING.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  const found: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = start + SEGMENT_LENGTH + (isSurrogatePair(text, start + SEGMENT_LENGTH - 1) ? 1 : 0);
    const piece = Array.from(segmenter.segment(text.slice(start, end)), ({ segment }) => segment);
    // The last one may go on past the cut.
    if (end < text.length && piece.length > 1) piece.pop();
    found.push(...piece);
    start += piece.join('').length;
  }
  return found;
}

function isSurrogatePair(text: string, index: number): boolean {
  return (text.codePointAt(index) ?? 0) > 0xffff;
}

export function graphemeCells(grapheme: string): number {
  if (NARROW.test(grapheme)) return grapheme.length;
  if (widths.size > REMEMBERED_WIDTHS) widths.clear();
  const width = widths.get(grapheme) ?? stringWidth(grapheme);
  widths.set(grapheme, width);
  return width;
}

/** How many terminal cells a text takes. */
export function cells(text: string): number {
  return NARROW.test(text) ? text.length : graphemes(text).reduce((sum, each) => sum + graphemeCells(each), 0);
}

/** The longest start of a text that fits into `width` cells. It reads no further than it has to. */
export function leading(text: string, width: number): string {
  if (NARROW.test(text.slice(0, width + 1))) return text.slice(0, width);
  let taken = '';
  let room = width;
  // Only a pile of combining marks takes more units for a cell than this.
  for (const grapheme of graphemes(text.slice(0, (width + 1) * 8))) {
    room -= graphemeCells(grapheme);
    if (room < 0) break;
    taken += grapheme;
  }
  return taken;
}

/** The longest end of a text that fits into `width` cells. */
export function trailing(text: string, width: number): string {
  let taken = '';
  let room = width;
  for (const grapheme of graphemes(text.slice(-(width + 1) * 8)).reverse()) {
    room -= graphemeCells(grapheme);
    if (room < 0) break;
    taken = grapheme + taken;
  }
  return taken;
}
