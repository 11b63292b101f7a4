import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { cells, graphemes } from '../../components/cells.ts';
import { diffLines } from '../../components/diff-lines.ts';
import { fill, lineText, shift, span, truncate } from '../../components/line.ts';
import { wrap } from '../../components/wrap.ts';

const PIECES = ['a', 'word', ' ', '日本', '👩‍👩‍👧', '🇯🇵', 'e\u0301', '✓', '↔️', '─', '\t', '\n', '\x1b[31m'];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 200, size: 'max' }).map((pieces) => pieces.join(''));
const widths = fc.integer({ min: 4, max: 90 });

test('graphemes and cells agree with the libraries that they take short cuts around', () => {
  fc.assert(
    fc.property(texts, (raw) => {
      const { text } = span(raw);
      expect(graphemes(text)).toEqual(Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment));
      expect(cells(text)).toBe(stringWidth(text));
    }),
  );
});

test('a filled line is exactly as wide as asked, and holds no control character', () => {
  fc.assert(
    fc.property(texts, texts, widths, (one, other, width) => {
      const text = lineText(fill([span(one), span(other, 'bad')], width));
      expect(stringWidth(text)).toBe(width);
      expect(text).not.toMatch(/\p{Cc}/u);
    }),
  );
});

test('wrapping keeps within the width and loses nothing but spaces', () => {
  fc.assert(
    fc.property(texts, widths, (text, width) => {
      const rows = wrap(text, width).map(lineText);
      for (const row of rows) expect(stringWidth(row)).toBeLessThanOrEqual(width);
      expect(rows.join('').replaceAll(' ', '')).toBe(span(text).text.replaceAll(' ', ''));
    }),
  );
});

test('a cut is marked', () => {
  expect(lineText(truncate([span('日本語です')], 6))).toBe('日本…');
  expect(lineText(truncate([span('exact')], 5))).toBe('exact');
  expect(wrap('one two three four', 9, { maxRows: 1 }).map(lineText)).toEqual(['one two…']);
  expect(lineText(shift([span('12 '), span('abcdef')], 5))).toBe('cdef');
});

test('a diff gets line numbers, and content that looks like a header stays content', () => {
  const text =
    'diff --git a/a b.sql b/a b.sql\nindex 1..2\n--- a/a b.sql\n+++ b/a b.sql\n@@ -9,2 +9,2 @@\n same\n--- old\n+++ new\n';
  const diff = diffLines({ text, truncated: true });
  expect(diff.slice(0, diff.length).map(lineText)).toEqual([
    '▌a b.sql',
    '@@ -9,2 +9,2 @@',
    ' 9  same',
    '10 --- old',
    '10 +++ new',
    '… The rest is too long to show.',
  ]);
  expect([diff.added, diff.removed]).toEqual([1, 1]);
});
