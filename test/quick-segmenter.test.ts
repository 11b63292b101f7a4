import { expect, test } from 'vitest';
import { 'Intl.Segmenter' as QuickSegmenter } from '../scripts/quick-segmenter.js';

const quick = new QuickSegmenter();
const real = new Intl.Segmenter();

const pieces = (segments: Iterable<Intl.SegmentData>) =>
  Array.from(segments, ({ segment, index }) => `${index}${segment}`).join('|');

test('every character of the basic plane is cut as Intl.Segmenter cuts it', () => {
  const texts = Array.from({ length: 0x10000 }, (_, code) => {
    const character = String.fromCharCode(code);
    return `a${character}${character}☺${character}\n`;
  });
  expect(texts.filter((text) => pieces(quick.segment(text)) !== pieces(real.segment(text)))).toEqual([]);
});

test.each(['', '╭─ a', 'a👨‍👩‍👧🇸🇪'])('the segment at each position of "%s" is the same', (text) => {
  for (let index = -1; index <= text.length; index++) {
    expect(quick.segment(text).containing(index)).toEqual(real.segment(text).containing(index));
  }
});

test('words are left to Intl.Segmenter', () => {
  expect(pieces(new QuickSegmenter('en', { granularity: 'word' }).segment('one two'))).toBe('0one|3 |4two');
});
