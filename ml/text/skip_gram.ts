// Incremental skip-gram with negative sampling (Kaji and Kobayashi, 2017): one pass over a stream of text,
// with a noise table that is kept up as the counts change.
import { sigmoid } from "../math/logistic.ts";
import { seededRandom } from "../math/random.ts";

const DIMENSIONS = 24;
const WINDOW = 5;
const NEGATIVES = 5;
const SUBSAMPLING = 1e-3;
const LEARNING_RATE = 0.1;
const MAX_TERMS = 16_384;
const NOISE_SIZE = 1 << 16;
/** A term that was seen less often has no usable vector. */
const MIN_COUNT = 3;
/** A row is a vector followed by its AdaGrad accumulator. Each term has two: as a word and as a context. */
const ROW = DIMENSIONS + 1;

/** The state of a `SkipGram`. It is part of the saved learner's format. */
export interface SavedSkipGram {
  terms: number[];
  counts: number[];
  rows: Uint8Array;
  tokens: number;
}

/** Word embeddings that train online, in bounded memory. */
export class SkipGram {
  /** How many tokens it has been trained on. */
  tokens = 0;
  readonly #slots = new Map<number, number>();
  readonly #freeSlots: number[] = [];
  readonly #counts = new Float64Array(MAX_TERMS);
  readonly #rows = new Float32Array(MAX_TERMS * 2 * ROW);
  readonly #noise: number[] = [];
  #noiseMass = 0;
  readonly #gradient = new Float32Array(DIMENSIONS);
  readonly #random = seededRandom(1);

  constructor(saved?: SavedSkipGram) {
    if (!saved) return;
    this.tokens = saved.tokens;
    new Uint8Array(this.#rows.buffer).set(saved.rows);
    saved.terms.forEach((term, slot) => {
      this.#slots.set(term, slot);
      this.#counts[slot] = saved.counts[slot];
      this.#addNoise(slot, saved.counts[slot] ** 0.75);
    });
  }

  /** Takes one training pass over a sequence of terms. */
  train(sentence: Iterable<number>): void {
    const kept: number[] = [];
    for (const term of sentence) {
      const slot = this.#count(term);
      if (slot !== undefined && this.#random() ** 2 * this.#counts[slot] < SUBSAMPLING * this.tokens + 1) {
        kept.push(slot);
      }
    }
    kept.forEach((word, i) => {
      const window = 1 + Math.floor(this.#random() * WINDOW);
      for (let j = Math.max(0, i - window); j < Math.min(kept.length, i + window + 1); j++) {
        if (j !== i) this.#learnPair(word, kept[j]);
      }
    });
  }

  /** The cosine of each term that was seen `MIN_COUNT` times with the weighted sum of the given terms. */
  cosines(weights: ReadonlyMap<number, number>): Map<number, number> {
    const known = [...this.#slots].filter(([, slot]) => this.#counts[slot] >= MIN_COUNT);
    const rows = this.#rows;
    // Barely trained vectors all point much the same way, so their mean is subtracted first.
    const mean = new Float32Array(DIMENSIONS);
    const centre = new Float32Array(DIMENSIONS);
    for (const [, slot] of known) {
      for (let d = 0; d < DIMENSIONS; d++) mean[d] += rows[2 * slot * ROW + d] / known.length;
    }
    for (const [term, slot] of known) {
      const weight = weights.get(term);
      if (weight) { for (let d = 0; d < DIMENSIONS; d++) centre[d] += weight * (rows[2 * slot * ROW + d] - mean[d]); }
    }
    const length = Math.hypot(...centre);
    const cosines = new Map<number, number>();
    for (const [term, slot] of length ? known : []) {
      let product = 0;
      let squares = 1e-12;
      for (let d = 0; d < DIMENSIONS; d++) {
        const value = rows[2 * slot * ROW + d] - mean[d];
        product += value * centre[d];
        squares += value * value;
      }
      cosines.set(term, product / length / Math.sqrt(squares));
    }
    return cosines;
  }

  save(): SavedSkipGram {
    const slots = [...this.#slots.values()];
    const rows = new Float32Array(slots.length * 2 * ROW);
    slots.forEach((slot, i) => rows.set(this.#rows.subarray(2 * slot * ROW, 2 * (slot + 1) * ROW), 2 * i * ROW));
    const counts = slots.map((slot) => this.#counts[slot]);
    return { terms: [...this.#slots.keys()], counts, rows: new Uint8Array(rows.buffer), tokens: this.tokens };
  }

  /** Counts an occurrence, and returns the term's slot, unless the vocabulary was full. */
  #count(term: number): number | undefined {
    this.tokens++;
    const slot = this.#slots.get(term) ?? this.#admit(term);
    if (slot === undefined) return;
    const count = ++this.#counts[slot];
    this.#addNoise(slot, count ** 0.75 - (count - 1) ** 0.75);
    return slot;
  }

  /** Misra–Gries: when the vocabulary is full, every count drops by one, and the terms that reach zero leave. */
  #admit(term: number): number | undefined {
    if (this.#slots.size === MAX_TERMS) {
      for (const [other, slot] of this.#slots) {
        if (--this.#counts[slot] > 0) continue;
        this.#slots.delete(other);
        this.#freeSlots.push(slot);
      }
      return;
    }
    const slot = this.#freeSlots.pop() ?? this.#slots.size;
    const start = 2 * slot * ROW;
    this.#slots.set(term, slot);
    this.#rows.fill(0, start, start + 2 * ROW);
    for (let d = 0; d < DIMENSIONS; d++) this.#rows[start + d] = (this.#random() - 0.5) / DIMENSIONS;
    return slot;
  }

  #addNoise(slot: number, mass: number): void {
    this.#noiseMass += mass;
    const share = this.#noise.length < NOISE_SIZE ? mass : NOISE_SIZE * mass / this.#noiseMass;
    for (let copies = Math.floor(share + this.#random()); copies > 0; copies--) {
      this.#noise[this.#noise.length < NOISE_SIZE ? this.#noise.length : Math.floor(this.#random() * NOISE_SIZE)] =
        slot;
    }
  }

  #learnPair(wordSlot: number, contextSlot: number): void {
    const rows = this.#rows;
    const gradient = this.#gradient.fill(0);
    const word = 2 * wordSlot * ROW;
    let wordSquares = 0;
    let gradientSquares = 0;
    for (let d = 0; d < DIMENSIONS; d++) wordSquares += rows[word + d] * rows[word + d];
    for (let sample = 0; sample <= NEGATIVES; sample++) {
      const slot = sample ? this.#noise[Math.floor(this.#random() * this.#noise.length)] : contextSlot;
      const context = (2 * slot + 1) * ROW;
      let product = 0;
      for (let d = 0; d < DIMENSIONS; d++) product += rows[word + d] * rows[context + d];
      const error = (sample ? 0 : 1) - sigmoid(product);
      const step = error * this.#rate(context, error * error * wordSquares);
      for (let d = 0; d < DIMENSIONS; d++) {
        gradient[d] += error * rows[context + d];
        rows[context + d] += step * rows[word + d];
      }
    }
    for (let d = 0; d < DIMENSIONS; d++) gradientSquares += gradient[d] * gradient[d];
    const step = this.#rate(word, gradientSquares);
    for (let d = 0; d < DIMENSIONS; d++) rows[word + d] += step * gradient[d];
  }

  /** AdaGrad, with one accumulator for a whole row. */
  #rate(row: number, squares: number): number {
    return LEARNING_RATE / Math.sqrt(1e-6 + (this.#rows[row + DIMENSIONS] += squares / DIMENSIONS));
  }
}
