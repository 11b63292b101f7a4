import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { boundOutput } from '../../../src/providers/log/output.ts';
import { findProvider } from '../../../src/providers/registry.ts';
import { createLog, LINE_LOG_PROVIDERS } from '../../support/logs/index.ts';
import { CWD, read, tempHome } from './support.ts';

const numbered = (count, filler) => Array.from({ length: count }, (_, line) => `${line} ${filler}`).join('\n');

test('output is cut between lines, to its first 2 KB and last 6 KB', () => {
  const lines = numbered(5000, '失敗');
  const [start, end] = boundOutput(lines).split('\n…\n');
  expect(lines.startsWith(`${start}\n`) && lines.endsWith(`\n${end}`)).toBe(true);
  expect([start, end].map((part) => Math.ceil(Buffer.byteLength(part) / 64))).toEqual([32, 96]);
  expect(boundOutput('😀商'.repeat(9000))).toMatch(/^[😀商]+\n…\n[😀商]+$/u);
});

describe.each(LINE_LOG_PROVIDERS)('%s', (provider) => {
  const start = () => createLog(provider, { home: tempHome(), cwd: CWD }).user('Begin');

  test('a long output is bounded alike, wherever its escapes fall', async () => {
    const outputs = ['plain', 'say "it" \\ \\n twice', '\x1b[31m商\x1b[0m', '😀'].flatMap((filler) =>
      Array.from({ length: 12 }, (_, shift) => 'x'.repeat(shift) + numbered(4000, filler) + '\\'.repeat(shift)),
    );
    const log = start();
    for (const [place, output] of outputs.entries()) log.run('make', place % 2, output);
    const { story } = await read(provider, log.save().path);
    expect(story.slice(1)).toEqual(outputs.map((output, place) => ['run', 'make', place % 2, boundOutput(output)]));
  });

  test('20 MB lines are read, and a result of that size is not parsed', async () => {
    const huge = numbered(400_000, 'x'.repeat(44));
    const log = start().read('a.txt', huge).run('make', 2, huge).agent('Failed.').user(huge).agent('Seen.').save();
    const parse = vi.spyOn(JSON, 'parse');
    const { story, said } = await read(provider, log.path);
    const parsedWhole = new Set(parse.mock.calls.filter(([json]) => json.length > 1e6).map(([json]) => json.length));
    parse.mockRestore();
    expect(story.at(-4)).toEqual(['run', 'make', 2, boundOutput(huge)]);
    expect(said[1] === huge).toBe(true);
    // Google's CLIs cut a long result themselves, so their readers have no shortcut for one.
    if (!['gemini', 'antigravity'].includes(provider)) expect(parsedWhole.size).toBe(1);
  });

  test('a skim of many turns parses few records, and lets the event loop run', async () => {
    const log = start();
    for (let turn = 0; turn < 3000; turn++) log.user(`Step ${turn}`).edit('a.ts').run('make', 1, 'No.').agent('Done.');
    log.save();
    let clock = Date.now();
    let loops = 0;
    const loop = () => {
      loops++;
      next = setImmediate(loop);
    };
    let next = setImmediate(loop);
    const spies = [vi.spyOn(JSON, 'parse'), vi.spyOn(Date, 'now').mockImplementation(() => clock++)];
    const skim = { firstTurns: 2, lastTurns: 2, middleMessages: 5 };
    const { turns } = await findProvider(provider).readLog(log.path, () => {}, skim);
    const parsed = spies[0].mock.calls.length;
    for (const spy of spies) spy.mockRestore();
    clearImmediate(next);
    expect(turns).toBe(3001);
    expect(parsed).toBeLessThan(100);
    expect(loops).toBeGreaterThan(20);
  });

  test('an offset is where the record begins, in bytes', async () => {
    const log = start().agent('商店\u2028😀').user('Größe').save();
    const { offset } = (await read(provider, log.path)).events.at(-1);
    const [line] = readFileSync(log.path).subarray(offset).toString().split('\n');
    expect(JSON.stringify(JSON.parse(line))).toContain('Größe');
  });

  test('a log of unknown shapes is flagged, and one without a turn is not', async () => {
    const log = createLog(provider, { home: tempHome(), cwd: CWD }).brief('Hello').save();
    expect(await read(provider, log.path)).toMatchObject({ events: [], unrecognised: false });
    log.raw('{"type":"utterance","by":"person","words":"Begin"}\n').save();
    expect(await read(provider, log.path)).toMatchObject({ events: [], unrecognised: true });
  });
});
