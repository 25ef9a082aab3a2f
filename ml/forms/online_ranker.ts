import { keyOf } from "../text/terms.ts";

/** Sparse features: a term or the key of a name, and its value. */
export type Signs = [key: number, value: number][];

const SLOTS = 1 << 16;

/** Logistic regression that learns from one outcome at a time, by AdaGrad, in fixed memory. */
export class OnlineRanker {
  readonly #weights = new Float32Array(SLOTS);
  readonly #squares = new Float32Array(SLOTS).fill(0.5);

  /** With a `rate` of 0 it keeps its starting weights. */
  constructor(start: Signs, private readonly rate: number) {
    for (const [key, weight] of start) this.#weights[key % SLOTS] = weight;
  }

  chanceOf(signs: Signs): number {
    let logit = 0;
    for (const [key, value] of signs) logit += this.#weights[key % SLOTS] * value;
    return 1 / (1 + Math.exp(-logit));
  }

  /** `outcome` is from 0 to 1. */
  learn(signs: Signs, outcome: number): void {
    const error = outcome - this.chanceOf(signs);
    for (const [key, value] of signs) {
      const slot = key % SLOTS, gradient = error * value;
      this.#squares[slot] += gradient * gradient;
      this.#weights[slot] += this.rate * gradient / Math.sqrt(this.#squares[slot]);
    }
  }
}

/** Features by name. The colon keeps them apart from words. */
export function named(values: Record<string, number>): Signs {
  return Object.entries(values).map(([name, value]) => [keyOf(`:${name}`), value]);
}

/** Each distinct term once, so that together they have the given length as a vector. */
export function spread(terms: number[], length: number): Signs {
  const distinct = [...new Set(terms)];
  return distinct.map((term) => [term, length / Math.sqrt(distinct.length)]);
}
