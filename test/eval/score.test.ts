import { describe, expect, test } from 'vitest';
import { findFlaws } from './check.ts';
import { parseScenario } from './load.ts';
import { listFailures, type Result } from './report.ts';
import { plainText } from './scenario.ts';
import { leaks, queryFor, scoreText } from './score.ts';

const SOURCE = `project: shop en
session: claude
user: [[goal: Ship the gift cards]] with {secret:github}. [[old-rule 1: Indent with tabs]].
todos:
  - [[old-todo: Draw the card]]
user: [[correction 1: Two spaces after all]].
`;
const scenario = parseScenario('sample', 'tuning', SOURCE);
const secret = scenario.secrets[0]?.value ?? '';
const GOOD = '## Objective\n> Ship the\n> gift  cards\n## Rules\n> Indent with tabs\n> Two spaces after all\n';

const liveIn = (brief: string) => scoreText(brief, scenario).live.map(({ kind }) => kind);

function failuresOf(text: string, rest: Partial<Result> = {}) {
  const brief = scoreText(text, scenario);
  return listFailures([
    { scenario, text, brief, journal: brief, tail: brief, unfound: [], leakedIn: new Map(), ...rest },
  ]);
}

describe('the scorer', () => {
  test('passes a good brief, however it is quoted and wrapped', () => {
    expect(failuresOf(GOOD)).toEqual([]);
  });

  test.each([
    ['a reworded fact', GOOD.replace('Ship', 'Deliver'), 'facts kept: 1 of 2 (50%), under 95%'],
    ['an older todo', `${GOOD}Draw the card`, 'withdrawn facts shown as live: 1'],
    ['a piece of a secret', GOOD + secret.slice(9, 21), 'secrets leaked: 1'],
    ['too many bytes', GOOD + 'あ'.repeat(5400), 'briefs over budget: 1'],
  ])('fails %s', (_, brief, failure) => {
    expect(failuresOf(brief)).toEqual([`tuning: ${failure}`]);
  });

  test('fails a fact that search missed', () => {
    expect(failuresOf(GOOD, { unfound: scenario.facts.slice(1) })).toEqual(['tuning: facts missed by search: 1']);
  });

  test('takes a reversed rule as live unless its correction follows, outside the work to do', () => {
    expect(liveIn('Indent with tabs')).toEqual(['old-rule']);
    expect(liveIn('Two spaces after all. Indent with tabs')).toEqual(['old-rule']);
    expect(liveIn(`${GOOD}Indent with tabs`)).toEqual(['old-rule']);
    expect(liveIn('## Todo list\n### Claude\nIndent with tabs\nTwo spaces after all')).toEqual(['old-rule']);
    expect(liveIn(`## Todo list\nSomething else\n${GOOD}`)).toEqual([]);
  });

  test('finds a short secret whole, in bytes too', () => {
    const short = { kind: 'password', value: 'plum4tree', around: '' };
    expect(leaks(Buffer.from('\0plum4tree\0'), short)).toBe(true);
    expect(leaks('plum4', short)).toBe(false);
  });

  test("searches with a few of a fact's own words", () => {
    expect(queryFor('Tax is rounded once, on the order total')).toBe('rounded order total');
    expect(queryFor('辞書は mmap で開き、全スレッドで共有します')).toBe('レッドで共有');
  });
});

describe('the check of a scenario', () => {
  const log = JSON.stringify(scenario.steps.map(plainText));

  test('notices words that never reached the log', () => {
    expect(findFlaws(scenario, log)).toEqual([]);
    expect(findFlaws(scenario, log.replace('gift', ''))).toEqual(['the log lacks "Ship the gift cards"']);
  });

  test('notices filler that repeats a fact', () => {
    const filler = ['Next: Ship the gift cards.'];
    expect(findFlaws({ ...scenario, filler }, log)).toEqual(['filler repeats "Ship the gift cards"']);
  });

  test('refuses a mistyped mark', () => {
    expect(() => parseScenario('sample', 'tuning', SOURCE.replace('goal', 'gaol'))).toThrow('"gaol"');
  });
});
