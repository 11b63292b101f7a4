import { byteLength } from '../text.ts';
import { ESSENTIAL, type Item, type Section } from './section.ts';

export interface Omission {
  noun: string;
  plural?: string;
  /** Items that are absent. */
  dropped: number;
  /** Items shown as an excerpt. */
  cut: number;
}

export interface Fitted {
  text: string;
  omissions: Omission[];
}

function headingOf(section: Section): string {
  return `\n## ${section.heading}\n`;
}

/**
 * Chooses what fits in `budget` bytes. Each section first takes up to its share, so that a crowded one cannot
 * starve the rest; what is left then goes by worth, whatever the section.
 */
export function fitSections(sections: readonly Section[], budget: number): Fitted {
  const chosen = new Map<Item, string>();
  const opened = new Set<Section>();
  let left = budget;

  const take = (section: Section, item: Item, form: string, floor: number): void => {
    const current = chosen.get(item);
    const paid = current === undefined ? 0 : byteLength(current) + 1;
    const cost = (opened.has(section) ? 0 : byteLength(headingOf(section))) + byteLength(form) + 1 - paid;
    if (left - cost < floor) return;
    left -= cost;
    chosen.set(item, form);
    opened.add(section);
  };
  const offers = sections
    .flatMap((section) => section.items.map((item) => ({ section, item, worth: item.worth ?? ESSENTIAL })))
    .sort((a, b) => b.worth - a.worth);
  for (const section of sections) {
    const floor = Math.max(0, left - budget * section.share);
    for (const offer of offers) {
      if (offer.section === section) take(section, offer.item, offer.item.excerpt ?? offer.item.text, floor);
    }
  }
  for (const { section, item } of offers) {
    if (!chosen.has(item)) take(section, item, item.excerpt ?? item.text, 0);
    if (item.excerpt) take(section, item, item.text, 0);
  }

  const text = sections
    .filter((section) => opened.has(section))
    .map((section) => `${headingOf(section)}${section.items.flatMap((item) => chosen.get(item) ?? []).join('\n')}\n`)
    .join('');
  const omissions = sections
    .map(({ noun, plural, items, passedOver = 0 }) => ({
      noun,
      plural,
      dropped: passedOver + items.filter((item) => !chosen.has(item)).length,
      cut: items.filter((item) => chosen.has(item) && chosen.get(item) !== item.text).length,
    }))
    .filter(({ dropped, cut }) => dropped + cut > 0);
  return { text, omissions };
}
