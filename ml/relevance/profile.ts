// A topic's profile: what its pages say, set against what the other pages say.
import type { Corpus } from "./corpus.ts";
import { Cue, CUES, likenessOf, type Reading, type Scale } from "./features.ts";

/** Imagined empty pages on each side, so that a few doubtful pages make only a faint profile. */
const IMAGINED_ON = 1;
const IMAGINED_OFF = 10;
/** The weight that a term needs before its contrast is trusted. */
const SMOOTHING = 0.1;
const FLOOR = 0.001;
/** What an example weighs against a page that only the model has judged. */
const EXAMPLE_WEIGHT = 3;
const BELIEF_POWER = 1.5;

const scratch = new Float32Array(512 * CUES);

function writeCues(
  cues: Float32Array,
  at: number,
  onSum: number,
  offSum: number,
  onMass: number,
  offMass: number,
): void {
  const on = onSum / onMass;
  const off = offSum / offMass;
  cues[at + Cue.Profile] = on;
  cues[at + Cue.Contrast] = (on - off) / (on + off + SMOOTHING / onMass + FLOOR);
}

export class Profile {
  readonly scale: Pick<Scale, "likeness" | "maturity" | "prevalence">;
  readonly #corpus: Corpus;
  /** `CUES` numbers for each term of the vocabulary, of which the profile adds two. */
  readonly #givenCues: Float32Array;
  /** What each page weighs on the topic and off it, and the sums of the weighted vectors. */
  readonly #weights: { on: number; off: number }[];
  readonly #on: Float32Array;
  readonly #off: Float32Array;
  #onMass = IMAGINED_ON;
  #offMass = IMAGINED_OFF;

  /** `beliefs` holds each page's chance of being on the topic. */
  constructor(corpus: Corpus, givenCues: Float32Array, beliefs: number[], labels: (boolean | undefined)[]) {
    this.#corpus = corpus;
    this.#givenCues = givenCues;
    const on = this.#on = new Float32Array(corpus.terms.length);
    const off = this.#off = new Float32Array(on.length);
    // Raising a belief to a power keeps a mass of unlikely pages from outweighing a few likely ones.
    this.#weights = beliefs.map((belief, p) =>
      labels[p] === undefined
        ? { on: belief ** BELIEF_POWER, off: 1 - belief }
        : { on: labels[p] ? EXAMPLE_WEIGHT : 0, off: labels[p] ? 0 : 1 }
    );
    corpus.entries.forEach(({ indexes, vector }, p) => {
      const weight = this.#weights[p];
      this.#onMass += weight.on;
      this.#offMass += weight.off;
      for (let i = 0; i < indexes.length; i++) {
        on[indexes[i]] += weight.on * vector[i];
        off[indexes[i]] += weight.off * vector[i];
      }
    });
    const likeness = this.#weights.reduce((sum, { on }, p) => on > 0.01 ? sum + on * likenessOf(this.read(p)) : sum, 0);
    const mass = this.#onMass - IMAGINED_ON;
    this.scale = {
      likeness: (likeness + 0.05) / (mass + 1),
      maturity: mass / (mass + 5),
      prevalence: mass / (mass + this.#offMass),
    };
  }

  /** The cues of the whole vocabulary. */
  cues(): Float32Array {
    const cues = this.#givenCues.slice();
    for (let i = 0; i < this.#on.length; i++) {
      writeCues(cues, i * CUES, this.#on[i], this.#off[i], this.#onMass, this.#offMass);
    }
    return cues;
  }

  /**
   * A remembered page against the profile of all the others. So no page vouches for itself, and it scores as it
   * would if it were new. The cues are valid until the next call.
   */
  read(p: number): Reading {
    const { indexes, vector } = this.#corpus.entries[p];
    const { on, off } = this.#weights[p];
    const given = this.#givenCues;
    const onMass = this.#onMass - on;
    const offMass = this.#offMass - off;
    for (let i = 0, at = 0; i < indexes.length; i++, at += CUES) {
      const index = indexes[i];
      scratch[at + Cue.Typed] = given[index * CUES + Cue.Typed];
      scratch[at + Cue.Related] = given[index * CUES + Cue.Related];
      scratch[at + Cue.Cosine] = given[index * CUES + Cue.Cosine];
      const others = this.#on[index] - on * vector[i];
      writeCues(scratch, at, others > 0 ? others : 0, this.#off[index] - off * vector[i], onMass, offMass);
    }
    return { digest: this.#corpus.pages[p].digest, vector, cues: scratch };
  }
}
