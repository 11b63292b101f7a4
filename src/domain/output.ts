import { stripVTControlCharacters } from 'node:util';
import { maskSecrets } from './secrets.ts';
import { clip, printable } from './text.ts';

const TAIL_LENGTH = 16_000;
const MAX_LINE_LENGTH = 4000;

/** Turns a command's output into printable lines as it arrives, and keeps the end of it. */
export class OutputLines {
  #partial = '';
  #tail: string[] = [];
  #tailLength = 0;

  constructor(private readonly onLines: (lines: string[]) => void) {}

  write(text: string): void {
    const lines = (this.#partial + text).split('\n');
    this.#partial = lines.pop() ?? '';
    // Output without line ends must not pile up.
    if (this.#partial.length > MAX_LINE_LENGTH) {
      lines.push(this.#partial);
      this.#partial = '';
    }
    this.#emit(lines);
  }

  /** The last 16,000 characters or so, in whole lines, masked. */
  end(): string {
    if (this.#partial) this.#emit([this.#partial]);
    this.#trim();
    return maskSecrets(this.#tail.join('\n'));
  }

  #emit(raw: string[]): void {
    if (raw.length === 0) return;
    // A progress bar redraws its line, and only the last drawing counts.
    const last = (line: string): string => line.replace(/\r+$/, '').split('\r').at(-1) ?? '';
    const lines = raw.map((line) => printable(stripVTControlCharacters(clip(last(line), MAX_LINE_LENGTH))));
    for (const line of lines) {
      this.#tail.push(line);
      this.#tailLength += line.length + 1;
    }
    if (this.#tailLength > 2 * TAIL_LENGTH) this.#trim();
    this.onLines(lines);
  }

  #trim(): void {
    let dropped = 0;
    while (this.#tailLength > TAIL_LENGTH) this.#tailLength -= (this.#tail[dropped++]?.length ?? 0) + 1;
    this.#tail = this.#tail.slice(dropped);
  }
}
