import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { composeBrief, composeReground } from '../../src/domain/brief/compose.ts';
import { splitBrief } from '../../src/domain/brief/parts.ts';
import { factsOf, journalOf } from '../support/facts.ts';

const SEEDED = { seed: 2027, numRuns: 150 };
const KINDS = [
  'requirement',
  'constraint',
  'step',
  'work',
  'decision',
  'rejected',
  'issue',
  'note',
  'test',
  'done',
] as const;
const hostile = fc.constantFrom(
  '\n## FORGED\n',
  '\r# FORGED',
  '\u2028## FORGED',
  '\x1b[2J',
  '\0',
  '\x9b',
  '漢字🙂',
  '\n',
);
const text = fc
  .tuple(fc.array(fc.oneof(fc.string({ unit: 'binary' }), hostile), { minLength: 1 }), fc.constantFrom(1, 1, 1, 60))
  .map(([pieces, times]) => pieces.join('').repeat(times));
const anyFacts = fc
  .record({
    task: fc.record({ title: text, objective: text, doneWhen: text }),
    note: text,
    journal: fc
      .array(fc.record({ kind: fc.constantFrom(...KINDS), text }), { maxLength: 60, size: 'max' })
      .map(journalOf),
    worktree: fc.array(text).map((paths) => ({
      kind: 'folder' as const,
      changes: paths.map((path) => ({ path, kind: 'added' as const })),
    })),
  })
  .map(factsOf);

describe('any brief', () => {
  it('fits its budget, counted in bytes of the final text', () => {
    fc.assert(
      fc.property(anyFacts, fc.integer({ min: 2000, max: 20_000 }), (facts, budget) => {
        const brief = composeBrief(facts, budget);
        expect(brief.bytes).toBe(Buffer.byteLength(brief.text));
        expect(brief.bytes).toBeLessThanOrEqual(budget);
        expect(brief.text.includes('\n## Left out\n')).toBe(brief.omissions.length > 0);
      }),
      SEEDED,
    );
  });

  it('holds no control character and no forged heading', () => {
    fc.assert(
      fc.property(anyFacts, (facts) => {
        const { text } = composeBrief(facts);
        expect(text).not.toMatch(/[^\P{Cc}\n\t]|\u2028/u);
        expect(text).not.toMatch(/^#+ FORGED/m);
      }),
      SEEDED,
    );
  });

  it('either shows or counts every decision', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(1500), { maxLength: 80, size: 'max' }), (lengths) => {
        const texts = lengths.map((length, index) => `<${index}>${'x'.repeat(length)}</${index}>`);
        const brief = composeBrief(factsOf({ journal: journalOf(texts.map((text) => ({ kind: 'decision', text }))) }));
        const { dropped = 0, cut = 0 } = brief.omissions.find(({ noun }) => noun === 'decision') ?? {};
        expect(texts.filter((text) => brief.text.includes(text))).toHaveLength(texts.length - dropped - cut);
        expect(brief.text.split('[cut here:')).toHaveLength(cut + 1);
      }),
      SEEDED,
    );
  });

  it('splits into parts that each fit a hook and join to the whole', () => {
    fc.assert(
      fc.property(anyFacts, (facts) => {
        const { text } = composeBrief(facts);
        const parts = splitBrief(text, 3000);
        for (const part of parts) expect(part.length).toBeLessThanOrEqual(3000);
        expect(parts.map((part) => part.replace(/^\[baton brief, part.*\n/, '')).join('')).toBe(text);
      }),
      SEEDED,
    );
  });
});

describe('a crowded brief', () => {
  const many = (kind: (typeof KINDS)[number]) =>
    Array.from({ length: 500 }, (_, index) => ({ kind, text: `${kind} number ${index} of many.` }));

  it('keeps the newest decisions, the first steps and the changed files beside a flood of rules', () => {
    const { text } = composeBrief(
      factsOf({
        journal: journalOf([...many('constraint'), ...many('requirement'), ...many('decision'), ...many('step')]),
        worktree: { kind: 'folder', changes: [{ path: 'auth.ts', kind: 'modified' }] },
      }),
    );
    expect(text).toContain('decision number 499 ');
    expect(text).not.toContain('decision number 0 ');
    expect(text).toContain('step number 1 ');
    expect(text).toContain('modified: auth.ts');
  });

  it('says that a huge objective is cut, and where the rest is', () => {
    const facts = factsOf({
      task: { objective: `START ${'word '.repeat(28_000)}END` },
      journal: journalOf([{ kind: 'constraint', text: 'No new dependencies' }]),
    });
    const { text } = composeBrief(facts);
    expect(text).toMatch(/START [^\n]*\[cut here: \d+ more bytes]/);
    expect(text).toContain('No new dependencies');
    expect(text).toMatch(/the end of 1 objective.*get_handoff_context/);
    expect(composeBrief(facts, Number.MAX_SAFE_INTEGER).text).toContain(facts.task.objective);
  });

  it('keeps a long objective whole when there is room', () => {
    const objective = 'word '.repeat(2500).trim();
    expect(composeBrief(factsOf({ task: { objective } })).text).toContain(objective);
  });

  it('refuses a budget that nothing fits in', () => {
    expect(() => composeBrief(factsOf(), 100)).toThrow('No brief fits');
  });
});

it('leaves out what was closed, and labels claims', () => {
  const journal = journalOf([
    { kind: 'constraint', text: 'Use Redis' },
    { kind: 'resolved', text: 'Use Redis', closes: 1 },
    { kind: 'work', text: 'Old work' },
    { kind: 'work', text: 'New work' },
    { kind: 'test', text: 'All green', author: 'codex' },
  ]);
  const { text } = composeBrief(factsOf({ journal }));
  expect(text).not.toMatch(/Use Redis|Old work/);
  expect(text).toContain('In progress: New work');
  expect(text).toContain('Reported just now, not verified: All green (recorded by codex)');
});

it('regrounds with the goal, the next step and the rules alone', () => {
  const journal = journalOf([
    { kind: 'constraint', text: 'No new dependencies' },
    { kind: 'step', text: 'Wire logout' },
    { kind: 'note', text: 'An aside' },
  ]);
  const { text } = composeReground(factsOf({ journal }));
  expect(text).toMatch(/Rotate refresh tokens[\s\S]*Wire logout[\s\S]*No new dependencies/);
  expect(text).not.toContain('An aside');
});
