// Controls, line separators, and the marks that reorder text on screen. Tab and line feed stay.
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
const CONTROL_PICTURES = 0x2400;

function picture(character: string): string {
  const code = character.charCodeAt(0);
  if (code === 0x2028 || code === 0x2029) return '\n';
  return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : '\ufffd';
}

/** Text that cannot drive a terminal: each control character becomes a visible symbol. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(UNSAFE, picture);
}

/** JSON that cannot drive a terminal either. `JSON.stringify` leaves some controls as they are. */
export function printableJson(value: unknown, indent?: number): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, undefined, indent).replace(UNSAFE, escaped);
}

/** Printable text on a single line. */
export function oneLine(text: string): string {
  return printable(text)
    .replace(/[\n\t]+/g, ' ')
    .trim();
}

/** At most `length` UTF-16 units, with an ellipsis where it was cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${sliceWhole(text, length - 1)}…`;
}

/** The first `length` units, without half of a surrogate pair at the end. */
export function sliceWhole(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

export function byteLength(text: string): number {
  return Buffer.byteLength(text);
}

/** "1 file", "2 files". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** Cuts text into pages that join to the original, at a line end where one is near. */
export function paginate(text: string, pageLength: number): string[] {
  const pages: string[] = [];
  let rest = text;
  while (rest.length > pageLength) {
    const lineEnd = rest.lastIndexOf('\n', pageLength - 1) + 1;
    const page = sliceWhole(rest, lineEnd > pageLength * 0.9 ? lineEnd : pageLength);
    pages.push(page);
    rest = rest.slice(page.length);
  }
  return [...pages, rest];
}

/** An argv as one line that a POSIX shell reads back to the same words. */
export function shellLine(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** "950", "12.3k", "4.1M". */
export function compact(amount: number): string {
  const [divisor, suffix] = amount >= 1e9 ? [1e9, 'B'] : amount >= 1e6 ? [1e6, 'M'] : [1e3, 'k'];
  return amount < 1000 ? String(amount) : `${(Math.floor((10 * amount) / divisor) / 10).toFixed(1)}${suffix}`;
}

export function dollars(amount: number): string {
  return amount < 0.01 ? '<$0.01' : `$${amount.toFixed(2)}`;
}
