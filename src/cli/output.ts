import { styleText } from 'node:util';
import type { BatonError } from '../domain/errors.ts';
import { oneLine, printableJson } from '../domain/text.ts';

export type Style = 'bold' | 'dim' | 'green' | 'yellow' | 'red' | 'cyan';

/** Colour only on a terminal that wants it. The text must already be printable. */
export function paint(style: Style, text: string): string {
  return styleText(style, text);
}

export interface JsonOption {
  json?: boolean;
}

/** A view's lines. Anything false is left out, and an empty string is a blank line. */
export type Lines = (string | false | null | undefined)[];

export function print(lines: Lines): void {
  process.stdout.write(lines.flatMap((line) => (typeof line === 'string' ? `${line}\n` : [])).join(''));
}

export function present<Value>({ json }: JsonOption, value: Value, view: (value: Value) => Lines): void {
  print(json ? [printableJson(value, 2)] : view(value));
}

/** For the user's eyes only, so it stays out of a pipe. */
export function tell(message: string): void {
  process.stderr.write(`${oneLine(message)}\n`);
}

export function reportError(error: BatonError): void {
  const label = styleText('red', 'baton:', { stream: process.stderr });
  process.stderr.write(`${label} ${oneLine(error.message)}\n  ${oneLine(error.hint)}\n`);
  if (process.env.BATON_DEBUG) console.error(error.cause ?? error);
}
