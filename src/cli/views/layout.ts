import { clip, oneLine, printable } from '../../domain/text.ts';
import { ago } from '../../domain/time.ts';
import { now } from '../../system/clock.ts';
import { type Lines, paint } from '../output.ts';

// Outside text reaches a line through one of these, which make it printable.

const CELL_LENGTH = 100;

export function cell(text: string): string {
  return clip(oneLine(clip(text, 2 * CELL_LENGTH)), CELL_LENGTH);
}

export function since(time: string): string {
  return ago(time, now());
}

export function indented(text: string, indent: string): string {
  return printable(text).replaceAll('\n', `\n${indent}`);
}

/** Only the last column may hold wide characters, since it alone is not padded. */
export function table(header: string[], rows: (string | number)[][], whenEmpty: string): Lines {
  if (rows.length === 0) return [whenEmpty];
  const cells = [header, ...rows.map((row) => row.map((value) => cell(String(value))))];
  const widths = header.map((_, column) => cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0));
  const [head = '', ...body] = cells.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [paint('dim', head), ...body];
}

/** Labels and values, side by side. Those without a value are left out. */
export function fields(values: Record<string, string | null | undefined | false>): Lines {
  const present = Object.entries(values).filter((pair): pair is [string, string] => Boolean(pair[1]));
  const width = Math.max(0, ...present.map(([label]) => label.length)) + 2;
  return present.map(([label, value]) => paint('dim', label.padEnd(width)) + indented(value, ' '.repeat(width)));
}

/** Nothing when there are no lines. They must already be printable. */
export function section(heading: string, lines: Lines): Lines {
  return lines.length > 0 ? ['', paint('bold', heading), ...lines] : [];
}
