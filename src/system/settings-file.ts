import { readFileSync, statSync } from 'node:fs';
import { isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { asBatonError, BatonError } from '../domain/errors.ts';
import type { Settings } from './settings.ts';

const MAX_BYTES = 256 * 1024;

const name = z.string().trim().toLowerCase();
const word = z.string('expected text');
const flag = z.stringbool('expected true or false');

const repositorySchema = z.object({ provider: name.optional(), read_logs: flag.optional() });

// A repository must not choose what runs, or in which environment.
const userSchema = repositorySchema.extend({
  providers: z
    .record(name, z.strictObject({ args: z.array(word).default([]), env: z.record(z.string(), word).default({}) }))
    .optional(),
});

function refuse(path: string, line: number | undefined, problem: string): BatonError {
  const place = line === undefined ? path : `${path}, line ${line}`;
  return new BatonError('bad_settings', `${place}: ${problem}.`, 'Correct the file, or move it away.');
}

export function readSettingsFile(
  path: string,
  owner: 'user' | 'repository',
): { values: Partial<Settings>; notices: string[] } {
  const file = statSync(path);
  if (!file.isFile() || file.size > MAX_BYTES) throw refuse(path, undefined, 'expected a file of at most 256 KB');

  const lineCounter = new LineCounter();
  // Every value stays text as it was typed, so that an argument `1.10` does not become 1.1.
  const options = { lineCounter, prettyErrors: false, schema: 'failsafe', customTags: ['null' as const] };
  const document = parseDocument(readFileSync(path, 'utf8'), options);
  const [error] = document.errors;
  if (error) throw refuse(path, lineCounter.linePos(error.pos[0]).line, error.message);

  let raw: object;
  try {
    // An empty value reads as if the key were absent.
    raw = document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
  } catch (aliasError) {
    throw refuse(path, undefined, asBatonError(aliasError).message);
  }
  const schema = owner === 'user' ? userSchema : repositorySchema;
  const parsed = schema.safeParse(raw);
  if (!parsed.success) {
    const { path: keys, message } = parsed.error.issues[0] as z.core.$ZodIssue;
    const node = document.getIn(keys, true);
    const line = isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : undefined;
    throw refuse(
      path,
      line,
      keys.length > 0 ? `${keys.join('.')}: ${message}` : 'expected `key: value` lines in UTF-8',
    );
  }

  const notices = Object.keys(raw)
    .filter((key) => !(key in schema.shape))
    .map((key) =>
      key in userSchema.shape
        ? `${path}: ignored \`${key}\`, which only your own config.yml may set.`
        : `${path}: ignored \`${key}\`; the settings are ${Object.keys(schema.shape).join(', ')}.`,
    );
  const { read_logs: readLogs, ...values } = parsed.data;
  return { values: { ...values, readLogs }, notices };
}
