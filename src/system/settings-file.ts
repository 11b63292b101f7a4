import { readFileSync, statSync } from 'node:fs';
import { isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { DEFAULT_CHECK_TIMEOUT_MS } from '../domain/check.ts';
import { findTemplateFault } from '../domain/command-template.ts';
import { asBatonError, BatonError } from '../domain/errors.ts';
import { DEFAULT_RELAY_ROUNDS } from '../domain/limit.ts';
import { parseDuration } from '../domain/time.ts';
import type { ProviderSettings, Settings } from './settings.ts';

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

const template = z
  .array(z.string('expected text; a placeholder needs quotes around it'), 'expected a list, one item for each argument')
  .superRefine((words, context) => {
    const fault = findTemplateFault(words);
    if (fault)
      context.addIssue({ code: 'custom', message: fault.problem, path: fault.word === undefined ? [] : [fault.word] });
  });
const provider = z.strictObject({
  args: z.array(word).default([]),
  env: z.record(z.string(), word).default({}),
  command: template.optional(),
  label: word
    .trim()
    .regex(/^\P{C}{1,30}$/u, 'expected one line of at most 30 characters')
    .optional(),
});

// A repository must not choose how a provider is launched, nor send the work to another vendor.
const userSchema = repositorySchema.extend({
  relay: relay.optional(),
  providers: z.record(name, provider).optional(),
});

/** The name becomes a command's operand, part of a file name and the author of journal entries. */
const CUSTOM_NAME = /^(?!(?:user|baton)$)[a-z][a-z0-9_-]{0,29}$/;

function findProviderFault(
  key: string,
  { command, label }: ProviderSettings,
  builtIn: readonly string[],
): string | undefined {
  if (builtIn.includes(key))
    return command || label ? `${key} is built in, so your own command needs another name` : undefined;
  // Passing over a mistyped name would launch that provider without its account or its flags.
  if (!command)
    return `there is no provider named "${key}"; choose from ${builtIn.join(', ')}, or give it a \`command\``;
  return CUSTOM_NAME.test(key) ? undefined : `"${key}" cannot name a provider; use a short word such as aider`;
}

function refuse(path: string, line: number | undefined, problem: string): BatonError {
  const place = line === undefined ? path : `${path}, line ${line}`;
  return new BatonError('bad_settings', `${place}: ${problem}.`, 'Correct the file, or move it away.');
}

export function readSettingsFile(
  path: string,
  owner: 'user' | 'repository',
  builtIn: readonly string[],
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

  const { providers = {} } = parsed.data as z.output<typeof userSchema>;
  for (const [key, value] of Object.entries(providers)) {
    const fault = findProviderFault(key, value, builtIn);
    if (fault) throw refuse(path, lineOf(['providers', key]), fault);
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
