import { sigmoid } from "../math/logistic.ts";
import { keyOf } from "../text/terms.ts";

/** Sparse features, as key, value, key, value… A key is a term, or stands for a name. Flat, since many are kept. */
export type Signs = number[];

const SLOTS = 1 << 16;

/** Logistic regression that learns from one outcome at a time, by AdaGrad, in fixed memory. */
export class OnlineRanker {
  readonly #weights = new Float32Array(SLOTS);
  readonly #squares = new Float32Array(SLOTS).fill(0.5);
  readonly #lessons = new Float32Array(SLOTS);

  /** With a `rate` of 0 it keeps its starting weights. */
  constructor(start: Signs, private readonly rate: number) {
    for (let i = 0; i < start.length; i += 2) this.#weights[start[i] % SLOTS] = start[i + 1];
  }

  /** With `optimism`, features that have seldom been tried get the benefit of the doubt. */
  chanceOf(signs: Signs, optimism: number = 0): number {
    let logit = 0;
    let doubt = 0;
    for (let i = 0; i < signs.length; i += 2) {
      const slot = signs[i] % SLOTS;
      const value = signs[i + 1];
      logit += this.#weights[slot] * value;
      doubt += value * value / (1 + this.#lessons[slot]);
    }
    return sigmoid(logit + (this.rate && optimism * Math.sqrt(doubt)));
  }

  /** `outcome` is from 0 to 1. */
  learn(signs: Signs, outcome: number): void {
    const error = outcome - this.chanceOf(signs);
    for (let i = 0; i < signs.length; i += 2) {
      const slot = signs[i] % SLOTS;
      const value = signs[i + 1];
      const gradient = error * value;
      this.#lessons[slot] += value * value;
      this.#squares[slot] += gradient * gradient;
      this.#weights[slot] += this.rate * gradient / Math.sqrt(this.#squares[slot]);
    }
  }
}

/** Features by name. The colon keeps them apart from words. */
export function named(values: Record<string, number>): Signs {
  return Object.entries(values).flatMap(([name, value]) => value ? [keyOf(`:${name}`), value] : []);
}

/** Each distinct term once, so that together they have the given length as a vector. */
export function spread(terms: number[], length: number): Signs {
  const distinct = [...new Set(terms)];
  return distinct.flatMap((term) => [term, length / Math.sqrt(distinct.length)]);
}
