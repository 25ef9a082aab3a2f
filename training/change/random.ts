import { seededRandom, shuffled } from "../../ml/math/random.ts";

/** Seeded random choices. */
export class Random {
  readonly #random: () => number;

  constructor(seed: number) {
    this.#random = seededRandom(seed);
  }

  chance(probability: number): boolean {
    return this.#random() < probability;
  }

  /** From `min` to `max`, both included. */
  int(min: number, max: number): number {
    return min + Math.floor(this.#random() * (max - min + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)];
  }

  shuffled<Item>(items: Item[]): Item[] {
    return shuffled(items, this.#random);
  }

  /** What `make` gives when it is called from `min` to `max` times. */
  several<Item>(min: number, max: number, make: () => Item): Item[] {
    return Array.from({ length: this.int(min, max) }, make);
  }
}
