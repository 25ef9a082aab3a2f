import { seededRandom, shuffled } from "../../ml/math/random.ts";

/** Seeded choices. */
export class Dice {
  readonly #random: () => number;

  constructor(seed: number) {
    this.#random = seededRandom(seed);
  }

  chance(probability: number): boolean {
    return this.#random() < probability;
  }

  /** From `least` to `most`, both included. */
  int(least: number, most: number): number {
    return least + Math.floor(this.#random() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)];
  }

  shuffled<Item>(items: Item[]): Item[] {
    return shuffled(items, this.#random);
  }

  /** What `make` gives when it is called from `least` to `most` times. */
  several<Item>(least: number, most: number, make: () => Item): Item[] {
    return Array.from({ length: this.int(least, most) }, make);
  }
}
