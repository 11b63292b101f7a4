import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createLog } from '../../support/logs/index.ts';
import { CWD, RESET, read, tempHome } from './support.ts';

const RUNS = { seed: 7, numRuns: 40 };
const SHAPES = [
  ['claude', 'current'],
  ['claude', 'older'],
  ['codex', 'current'],
  ['codex', 'direct'],
  ['codex', 'older'],
  ['codex', 'oldest'],
] as const;

const pieces = [
  'a',
  'Größe',
  '商店',
  '😀',
  ' ',
  '\n',
  '\u2028',
  '"',
  '\\',
  '<b>',
  '[',
  '\0',
  '"type":"user"',
  '},{',
  '#',
];
const text = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
  .map((parts) => `${parts.join('')}.`.trim());
const path = fc.constantFrom('a.ts', 'src/ü b.ts');
const todos = fc.array(fc.record({ text, status: fc.constantFrom('pending', 'in_progress', 'completed') }));
const call = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const work = fc.oneof(
  call('agent', text),
  call('midTurn', text),
  call('edit', path, fc.record({ failed: fc.boolean() })),
  call('run', text, fc.constantFrom(0, 1, 127), text),
  call('plan', todos),
  call('compact', text),
  call('brief', text),
);
const ending = fc.constantFrom(
  [['agent', 'Done.']],
  [['interrupt']],
  [['unfinished', 'run', 'make'], ['interrupt']],
  [
    ['unfinished', 'edit', `${CWD}/a.ts`],
    ['limit', RESET],
  ],
);
const turn = fc
  .tuple(fc.constantFrom(0, 0, 0, 1, 2), text, fc.array(work, { maxLength: 5 }), ending)
  .map(([back, request, steps, end]) => [...(back ? [['rewind', back]] : []), ['user', request], ...steps, ...end]);
const scripts = fc.array(turn, { minLength: 1, maxLength: 7 }).map((turns) => turns.flat());

function storyOf(script, marksMidTurn: boolean) {
  const turns = [];
  for (const [name, first, second, third] of script) {
    if (name === 'rewind') turns.splice(-first);
    if (name === 'user') turns.push([]);
    const event = {
      user: ['user', first, false],
      midTurn: ['user', first, marksMidTurn],
      agent: ['agent', first],
      edit: name === 'edit' && !second.failed && ['edit', `${CWD}/${first}`],
      run: ['run', first, second, third],
      plan: ['plan', first],
      compact: ['compaction', first],
      unfinished: ['unfinished', first, second],
      interrupt: ['interrupt'],
      limit: ['limit', 'quota', first],
    }[name];
    if (event) turns.at(-1).push(event);
  }
  return turns.flat();
}

function reversed(value) {
  if (Array.isArray(value)) return value.map(reversed);
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, inner]) => [key, reversed(inner)])
      .reverse(),
  );
}

describe.each(SHAPES)('%s, %s shape', (provider, shape) => {
  const forAll = (extra, check) => {
    const home = tempHome();
    const property = fc.asyncProperty(scripts, extra, (script, value) => {
      const log = createLog(provider, { home, cwd: CWD, shape });
      for (const [name, ...args] of script) log[name](...args);
      return check(log.save().path, value, script);
    });
    return fc.assert(property, RUNS);
  };
  const rewrite = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8').trimEnd().split('\n')));
  const unplaced = ({ events }) => events.map(({ offset, ...rest }) => rest);

  test('any script reads back as its events', () =>
    forAll(fc.constant(null), async (file, _, script) => {
      const story = storyOf(script, provider === 'claude' || !shape.startsWith('old'));
      const turns = story.filter(([type]) => type === 'user').length;
      expect(await read(provider, file)).toMatchObject({ story, turns, branch: 'main', unrecognised: false });
    }));

  test('spacing, key order, CRLF and a byte order mark change nothing', () =>
    forAll(fc.tuple(fc.boolean(), fc.boolean()), async (file, [spaced, turned]) => {
      const before = unplaced(await read(provider, file));
      const respell = (line) =>
        JSON.stringify(turned ? reversed(JSON.parse(line)) : JSON.parse(line), null, spaced ? 1 : 0).replaceAll(
          '\n',
          '',
        );
      rewrite(file, (lines) => `\ufeff${lines.map(respell).join('\r\n')}\r\n`);
      expect(unplaced(await read(provider, file))).toEqual(before);
    }));

  test('a log cut at any byte reads as its whole lines do', () =>
    forAll(fc.nat(1000), async (file, share) => {
      const bytes = readFileSync(file);
      const cut = Math.floor(bytes.length * (1 - share / 1500));
      writeFileSync(file, bytes.subarray(0, cut));
      const { events, turns } = await read(provider, file);
      writeFileSync(file, bytes.subarray(0, bytes.lastIndexOf('\n', cut) + 1));
      expect(await read(provider, file)).toMatchObject({ events, turns });
    }));

  test('garbage lines change nothing', () => {
    const garbage = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.json(),
      fc.constantFrom('{"type":"user"}', '{"payload":1}'),
    );
    return forAll(fc.array(fc.tuple(fc.nat(), garbage), { minLength: 1 }), async (file, junk) => {
      const before = unplaced(await read(provider, file));
      rewrite(file, (lines) => {
        for (const [place, line] of junk) lines.splice(1 + (place % lines.length), 0, line);
        return lines.join('\n');
      });
      expect(unplaced(await read(provider, file))).toEqual(before);
    });
  });

  test('fields of the wrong type never throw', () =>
    forAll(fc.infiniteStream(fc.nat(60)), async (file, dice) => {
      const wrong = [null, 7, 'x', [null], { toString: 1 }];
      const spoil = (key, value) => (key ? [...wrong, value][Math.min(dice.next().value, wrong.length)] : value);
      rewrite(file, (lines) => lines.map((line) => JSON.stringify(JSON.parse(line, spoil))).join('\n'));
      await expect(read(provider, file)).resolves.toBeDefined();
    }));

  test('a skim keeps the ends, the latest messages between, and the latest list, summary and limit', () =>
    forAll(fc.tuple(fc.nat(2), fc.nat(2), fc.nat(3)), async (file, [firstTurns, lastTurns, middleMessages]) => {
      const { story, turns } = await read(provider, file);
      const starts = story.flatMap(([type], place) => (type === 'user' ? [place] : []));
      const from = starts[firstTurns] ?? story.length;
      const to = Math.max(from, starts[Math.max(0, turns - lastTurns)] ?? story.length);
      const kept = { user: middleMessages, plan: 1, compaction: 1, limit: 1 };
      const middle = story
        .slice(from, to)
        .reverse()
        .filter(([type]) => kept[type]-- > 0);
      expect(await read(provider, file, { firstTurns, lastTurns, middleMessages })).toMatchObject({
        turns,
        events: expect.not.arrayContaining([expect.objectContaining({ type: 'tokens' })]),
        story: [...story.slice(0, from), ...middle.reverse(), ...story.slice(to)],
      });
    }));
});
