import { createHash } from 'node:crypto';

/** The same seed gives the same conversation on every machine, so that scores can be compared. */
export class Random {
  #seed: string;
  #draws = 0;
  #decks = new Map<readonly unknown[], unknown[]>();

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return (
      createHash('sha256')
        .update(`${this.#seed}:${this.#draws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)] as Item;
  }

  /** Like `pick`, but no item comes twice until all have come. */
  deal<Item>(items: readonly Item[]): Item {
    const left = this.#decks.get(items);
    const deck = left?.length ? left : [...items];
    this.#decks.set(items, deck);
    return deck.splice(this.below(deck.length), 1)[0] as Item;
  }
}
