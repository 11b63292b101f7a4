import { byteLength } from '../text.ts';
import type { Item, Section } from './section.ts';

export interface Omission {
  noun: string;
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
 * starve the rest; what is left then goes to the sections in order.
 */
export function fitSections(sections: readonly Section[], budget: number): Fitted {
  const chosen = new Map<Item, string>();
  const opened = new Set<Section>();
  let left = budget;

  const fill = (section: Section, allowance: number, forms: (item: Item) => (string | undefined)[]): void => {
    const floor = Math.max(0, left - allowance);
    for (const item of section.items.toSorted((a, b) => (b.worth ?? 0) - (a.worth ?? 0))) {
      const current = chosen.get(item);
      const paid = current === undefined ? 0 : byteLength(current) + 1;
      const heading = opened.has(section) ? 0 : byteLength(headingOf(section));
      const cost = (form: string): number => heading + byteLength(form) + 1 - paid;
      const form = forms(item).find((candidate) => candidate !== undefined && left - cost(candidate) >= floor);
      if (form === undefined) continue;
      left -= cost(form);
      chosen.set(item, form);
      opened.add(section);
    }
  };
  const shortest = (item: Item): string[] => [chosen.get(item) ?? item.excerpt ?? item.text];
  for (const section of sections) fill(section, budget * section.share, shortest);
  for (const section of sections) {
    fill(section, left, shortest);
    fill(section, left, (item) => [item.text]);
  }

  const text = sections
    .filter((section) => opened.has(section))
    .map((section) => `${headingOf(section)}${section.items.flatMap((item) => chosen.get(item) ?? []).join('\n')}\n`)
    .join('');
  const omissions = sections
    .map(({ noun, items }) => ({
      noun,
      dropped: items.filter((item) => !chosen.has(item)).length,
      cut: items.filter((item) => chosen.has(item) && chosen.get(item) !== item.text).length,
    }))
    .filter(({ dropped, cut }) => dropped + cut > 0);
  return { text, omissions };
}
