import { byteLength, printable, sliceWhole } from '../text.ts';

/** One thing that the brief holds whole, holds as an excerpt, or leaves out. */
export interface Item {
  text: string;
  /** A shorter form, which says that it is cut. */
  excerpt?: string;
  /** Higher is kept first; among equals, the earlier item. Without one it is `ESSENTIAL`. */
  worth?: number;
}

export interface Section {
  heading: string;
  /** What one item is called when those left out are counted. */
  noun: string;
  plural?: string;
  /** The part of the budget that it may take before later sections have had theirs. */
  share: number;
  /** In the order shown. */
  items: Item[];
  /** How many more there are, that were not worth offering. */
  passedOver?: number;
}

/** What somebody took the trouble to record outranks anything picked from a log, which is worth 0 to 5. */
export const ESSENTIAL = 10;

const EXCERPT_LENGTH = 500;

/** Outside text never begins a line, so it cannot pass for a heading or for baton's own words. */
export function quote(text: string, indent = ''): string {
  return printable(text).trim().replaceAll('\n', `\n${indent}> `);
}

function withExcerpt(text: string, length: number, render: (text: string) => string): Item {
  // An excerpt must save more than its own notice costs.
  if (text.length <= length + 100) return { text: render(text) };
  const start = sliceWhole(text, length);
  const notice = `[cut here: ${byteLength(text) - byteLength(start)} more bytes]`;
  return { text: render(text), excerpt: render(`${start}… ${notice}`) };
}

export function bullet(text: string, before = '', after = '', excerptLength = EXCERPT_LENGTH): Item {
  return withExcerpt(text, excerptLength, (shown) => `- ${before}${quote(shown, '  ')}${after}`);
}

export function block(text: string, excerptLength: number): Item {
  return withExcerpt(text, excerptLength, (shown) => `> ${quote(shown)}`);
}

export function newestFirst(items: Item[], least: number = ESSENTIAL - 1): Item[] {
  return items.map((item, index) => ({ ...item, worth: least + index / items.length }));
}
