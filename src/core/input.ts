import * as z from 'zod';
import { BatonError } from '../domain/errors.ts';
import { maskSecrets } from '../domain/secrets.ts';

export const MAX_TITLE_LENGTH = 500;
export const MAX_ENTRY_LENGTH = 200_000;
export const MAX_OBJECTIVE_LENGTH = 1_000_000;
const MAX_ENTRIES_AT_ONCE = 1000;

/** Text as baton stores it: trimmed, with plain line ends, and without secrets. May be empty. */
export function storedText(maxLength: number = MAX_ENTRY_LENGTH): z.ZodString {
  return z
    .string()
    .max(maxLength, { error: `is longer than ${maxLength} characters`, abort: true })
    .overwrite((text) => maskSecrets(text.replaceAll('\r\n', '\n').trim()));
}

export const entryText = storedText().min(1, 'is empty');
export const entryTexts = z.array(entryText).max(MAX_ENTRIES_AT_ONCE, `has more than ${MAX_ENTRIES_AT_ONCE} items`);
export const titleText = storedText(MAX_TITLE_LENGTH).overwrite((text) => text.replace(/\s+/g, ' '));

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: z.input<Schema>): z.output<Schema> {
  // Compiling a parser costs more than the one use that it gets.
  const parsed = schema.safeParse(input, { jitless: true });
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  throw new BatonError(
    'bad_input',
    `\`${String(path[0])}\` ${message}.`,
    'Correct it and try again. Nothing was saved.',
  );
}
