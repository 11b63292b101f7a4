import { readFileSync, statSync } from 'node:fs';
import { isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { DEFAULT_CHECK_TIMEOUT_MS } from '../domain/check.ts';
import { asBatonError, BatonError } from '../domain/errors.ts';
import { DEFAULT_RELAY_ROUNDS } from '../domain/limit.ts';
import { parseDuration } from '../domain/time.ts';
import type { Settings } from './settings.ts';

const MAX_BYTES = 256 * 1024;

const name = z.string().trim().toLowerCase();
const word = z.string('expected text');
const flag = z.stringbool('expected true or false');

const command = z.string('expected a command').trim().min(1, 'expected a command');
const time = word.transform(parseDuration).pipe(z.number('expected a time such as 90s or 20m').positive());
const check = z.preprocess(
  (value) => (typeof value === 'string' ? { run: value } : value),
  z.strictObject(
    { run: command, timeout: time.default(DEFAULT_CHECK_TIMEOUT_MS) },
    'expected a command, or `run` and `timeout`',
  ),
);
/** In a plain list, each command is its own name. */
const checks = z.preprocess(
  (value) =>
    Array.isArray(value) && value.every((one) => typeof one === 'string')
      ? Object.fromEntries(value.map((one) => [one, one]))
      : value,
  z.record(z.string(), check, 'expected lines of `name: command`'),
);

const repositorySchema = z.object({
  provider: name.optional(),
  read_logs: flag.optional(),
  test: check.optional(),
  checks: checks.optional(),
});

const names = z.preprocess(
  (value) => (typeof value === 'string' ? value.split(',') : value),
  z.array(name, 'expected a list of providers'),
);
const relay = z.preprocess(
  (value) => (typeof value === 'string' || Array.isArray(value) ? { providers: value } : value),
  z.strictObject({
    providers: names,
    wait: flag.default(false),
    rounds: word.transform(Number).pipe(z.int('expected a whole number').min(1)).default(DEFAULT_RELAY_ROUNDS),
  }),
);

// A repository must not choose how a provider is launched, nor send the work to another vendor.
const userSchema = repositorySchema.extend({
  relay: relay.optional(),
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
  /** Of the value, or else of the nearest thing around it that is in the file. */
  const lineOf = (keys: PropertyKey[]): number | undefined => {
    const node = document.getIn(keys, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return keys.length > 0 ? lineOf(keys.slice(0, -1)) : undefined;
  };
  const schema = owner === 'user' ? userSchema : repositorySchema;
  const parsed = schema.safeParse(raw);
  if (!parsed.success) {
    const { path: keys, message } = parsed.error.issues[0] as z.core.$ZodIssue;
    throw refuse(
      path,
      lineOf(keys),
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
  const { read_logs: readLogs, test, checks: named, ...values } = parsed.data;
  if (test && named?.test) throw refuse(path, lineOf(['checks', 'test']), '`test` is given twice');
  const commands = Object.entries({ ...(test && { test }), ...named }).map(([key, { run, timeout }]) => ({
    name: key,
    command: run,
    timeoutMs: timeout,
  }));
  return { values: { ...values, readLogs, ...(commands.length > 0 && { checks: commands }) }, notices };
}
