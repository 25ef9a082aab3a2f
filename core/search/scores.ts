import type { Counts, IndexReader } from "./reader.ts";

// The usual constants of BM25.
const K1 = 1.2;
const B = 0.75;

/** Scores by page id, summed over words. */
export class Scores {
  readonly values: Float32Array;
  readonly #damping: Float32Array;

  constructor(private readonly reader: IndexReader) {
    const { lengths, meanLength } = reader;
    this.values = new Float32Array(lengths.length);
    this.#damping = new Float32Array(lengths.length);
    for (let id = 0; id < lengths.length; id++) this.#damping[id] = K1 * (1 - B + B * lengths[id] / meanLength);
  }

  /** Adds one word, and returns its inverse document frequency. */
  add(counts: Counts, weight: number): number {
    const [values, damping] = [this.values, this.#damping];
    let pages = 0;
    for (let id = 0; id < counts.length; id++) if (counts[id]) pages++;
    const rarity = Math.log(1 + (this.reader.pageCount - pages + 0.5) / (pages + 0.5));
    const most = weight * rarity * (K1 + 1);
    for (let id = 0; pages && id < counts.length; id++) {
      const count = counts[id];
      if (count) values[id] += most * count / (count + damping[id]);
    }
    return rarity;
  }
}

/** The `count` best of some pages, in order. Of equal ones, the earlier page comes first. */
export function bestOf(ids: Int32Array, scores: Float32Array, count: number): number[] {
  const inOrder = (a: number, b: number): number => scores[b] - scores[a] || a - b;
  const best: number[] = [];
  let worst: number | undefined;
  for (let i = 0; i < ids.length; i++) {
    if (worst !== undefined && inOrder(ids[i], worst) > 0) continue;
    if (best.push(ids[i]) < 2 * count + 100) continue;
    best.sort(inOrder).length = count;
    worst = best.at(-1);
  }
  return best.sort(inOrder).slice(0, count);
}
