import { sigmoid } from "../math/logistic.ts";
import { keyOf } from "../text/terms.ts";

/** Sparse features, as key, value, key, value… A key is a term, or stands for a name. Flat, since many are kept. */
export type SparseVector = number[];

const SLOTS = 1 << 16;

/** Logistic regression that learns from one outcome at a time, by AdaGrad, in fixed memory. */
export class OnlineRanker {
  readonly #weights = new Float32Array(SLOTS);
  readonly #squares = new Float32Array(SLOTS).fill(0.5);
  readonly #observations = new Float32Array(SLOTS);

  /** With a `rate` of 0 it keeps its starting weights. */
  constructor(start: SparseVector, private readonly rate: number) {
    for (let i = 0; i < start.length; i += 2) this.#weights[start[i] % SLOTS] = start[i + 1];
  }

  /** The predicted probability. `explorationBonus` raises it for features that have seldom been observed. */
  probabilityOf(features: SparseVector, explorationBonus: number = 0): number {
    let logit = 0;
    let uncertainty = 0;
    for (let i = 0; i < features.length; i += 2) {
      const slot = features[i] % SLOTS;
      const value = features[i + 1];
      logit += this.#weights[slot] * value;
      uncertainty += value * value / (1 + this.#observations[slot]);
    }
    return sigmoid(logit + (this.rate && explorationBonus * Math.sqrt(uncertainty)));
  }

  /** `outcome` is from 0 to 1. */
  learn(features: SparseVector, outcome: number): void {
    const error = outcome - this.probabilityOf(features);
    for (let i = 0; i < features.length; i += 2) {
      const slot = features[i] % SLOTS;
      const value = features[i + 1];
      const gradient = error * value;
      this.#observations[slot] += value * value;
      this.#squares[slot] += gradient * gradient;
      this.#weights[slot] += this.rate * gradient / Math.sqrt(this.#squares[slot]);
    }
  }
}

/** Features by name. The colon keeps their keys apart from terms. */
export function namedFeatures(values: Record<string, number>): SparseVector {
  return Object.entries(values).flatMap(([name, value]) => value ? [keyOf(`:${name}`), value] : []);
}

/** Each distinct term once, so that together they have the given length as a vector. */
export function termVector(terms: number[], length: number): SparseVector {
  const distinct = [...new Set(terms)];
  return distinct.flatMap((term) => [term, length / Math.sqrt(distinct.length)]);
}
