// How the sentence encoder's vectors of pages and of short texts match a topic.
import { dot } from "../math/logistic.ts";
import { levelsOf } from "../math/metrics.ts";

/** The names of the values that `Meanings.ofPages` gives. */
export const MEANING_FEATURES = ["encoded", "meaning", "meaning, from the top", "meaning, relative", "meaning profile"];

/** A topic's vector, and the direction from the other pages' vectors to its own pages'. */
export class Meanings {
  readonly #on: Float32Array;
  readonly #off: Float32Array;
  #onMass = 0;
  #offMass = 0;

  /** `probabilities` say how likely each page is to be on the topic. A page may lack a vector. */
  constructor(
    private readonly query: Float32Array,
    private readonly pages: (Float32Array | undefined)[],
    private readonly probabilities: number[],
  ) {
    this.#on = new Float32Array(query.length);
    this.#off = new Float32Array(query.length);
    pages.forEach((vector, page) => {
      if (!vector) return;
      const [on, off] = weightsOf(probabilities[page]);
      this.#onMass += on;
      this.#offMass += off;
      for (let d = 0; d < vector.length; d++) {
        this.#on[d] += on * vector[d];
        this.#off[d] += off * vector[d];
      }
    });
  }

  /** Each page's values of `MEANING_FEATURES`. A page is compared with the centroids of the other pages. */
  ofPages(): (number[] | undefined)[] {
    const cosines = this.pages.map((vector) => vector ? dot(vector, this.query) : 0);
    const { top, mean, deviation } = levelsOf(cosines.filter((_, page) => this.pages[page]));
    return this.pages.map((vector, page) => {
      const cosine = cosines[page];
      return vector &&
        [
          1,
          2 * cosine,
          2 * (cosine - top),
          (cosine - mean) / deviation / 3,
          this.#profileOf(vector, ...weightsOf(this.probabilities[page])),
        ];
    });
  }

  /** For each short text: its cosine with the topic, that against the other texts', and its match with the profile. */
  ofTexts(vectors: Float32Array[]): number[][] {
    const cosines = vectors.map((vector) => dot(vector, this.query));
    const { mean, deviation } = levelsOf(cosines);
    return vectors.map((vector, i) => [
      2 * Math.max(0.01, cosines[i]),
      Math.max(0, cosines[i] - mean) / deviation / 3,
      this.#profileOf(vector, 0, 0),
    ]);
  }

  /** `on` and `off` are what the vector itself adds to the centroids. Both are shrunk while their pages are few. */
  #profileOf(vector: Float32Array, on: number, off: number): number {
    const onMass = this.#onMass - on;
    const onMean = (dot(vector, this.#on) - on) / (onMass + 0.1);
    const offMean = (dot(vector, this.#off) - off + 0.15) / (this.#offMass - off + 1);
    return 4 * (onMean - offMean) * onMass / (onMass + 1);
  }
}

function weightsOf(probability: number): [on: number, off: number] {
  return [probability ** 2, 1 - probability];
}
