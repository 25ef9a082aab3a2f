// A topic's profile: the centroid of its pages, and its contrast with the centroid of the other pages.
import type { Corpus } from "./corpus.ts";
import { profileSimilarity, type ScoringInput, TERM_FEATURE_COUNT, TermFeature, type TopicStats } from "./features.ts";

/** Smoothing: empty pages added to each side, so that a few uncertain pages give only a weak profile. */
const PSEUDO_PAGES_ON = 1;
const PSEUDO_PAGES_OFF = 10;
/** The weight that a term needs before its contrast is trusted. */
const SMOOTHING = 0.1;
const FLOOR = 0.001;
/** The weight of a labelled example, where a page that only the model has scored has at most 1. */
const EXAMPLE_WEIGHT = 3;
const SHARPENING = 1.5;

const scratch = new Float32Array(512 * TERM_FEATURE_COUNT);

function writeProfileFeatures(
  termFeatures: Float32Array,
  at: number,
  onSum: number,
  offSum: number,
  onMass: number,
  offMass: number,
): void {
  const on = onSum / onMass;
  const off = offSum / offMass;
  termFeatures[at + TermFeature.Profile] = on;
  termFeatures[at + TermFeature.Contrast] = (on - off) / (on + off + SMOOTHING / onMass + FLOOR);
}

/** Computes the `Profile` and `Contrast` features of a corpus's terms, for one topic. */
export class Profile {
  readonly stats: Pick<TopicStats, "meanSimilarity" | "maturity" | "prevalence">;
  readonly #corpus: Corpus;
  /** A row of `TermFeature` values for each term of the vocabulary, without the two that the profile adds. */
  readonly #lexicalFeatures: Float32Array;
  /** What each page weighs on the topic and off it, and the sums of the weighted vectors. */
  readonly #weights: { on: number; off: number }[];
  readonly #on: Float32Array;
  readonly #off: Float32Array;
  #onMass = PSEUDO_PAGES_ON;
  #offMass = PSEUDO_PAGES_OFF;

  /** `probabilities` say how likely each page is to be on the topic. A label overrides its page's probability. */
  constructor(corpus: Corpus, lexicalFeatures: Float32Array, probabilities: number[], labels: (boolean | undefined)[]) {
    this.#corpus = corpus;
    this.#lexicalFeatures = lexicalFeatures;
    const on = this.#on = new Float32Array(corpus.terms.length);
    const off = this.#off = new Float32Array(on.length);
    // Raising a probability to a power keeps a mass of unlikely pages from outweighing a few likely ones.
    this.#weights = probabilities.map((probability, p) =>
      labels[p] === undefined
        ? { on: probability ** SHARPENING, off: 1 - probability }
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
    const similarity = this.#weights.reduce(
      (sum, { on }, p) => on > 0.01 ? sum + on * profileSimilarity(this.inputOf(p)) : sum,
      0,
    );
    const mass = this.#onMass - PSEUDO_PAGES_ON;
    this.stats = {
      meanSimilarity: (similarity + 0.05) / (mass + 1),
      maturity: mass / (mass + 5),
      prevalence: mass / (mass + this.#offMass),
    };
  }

  /** A complete row of `TermFeature` values for each term of the vocabulary. */
  termFeatures(): Float32Array {
    const termFeatures = this.#lexicalFeatures.slice();
    for (let i = 0; i < this.#on.length; i++) {
      writeProfileFeatures(
        termFeatures,
        i * TERM_FEATURE_COUNT,
        this.#on[i],
        this.#off[i],
        this.#onMass,
        this.#offMass,
      );
    }
    return termFeatures;
  }

  /**
   * Page `p` against the profile of all the other pages (leave-one-out), so that it scores as it would if it were new.
   * The next call overwrites the term features.
   */
  inputOf(p: number): ScoringInput {
    const { indexes, vector } = this.#corpus.entries[p];
    const { on, off } = this.#weights[p];
    const lexical = this.#lexicalFeatures;
    const onMass = this.#onMass - on;
    const offMass = this.#offMass - off;
    for (let i = 0, at = 0; i < indexes.length; i++, at += TERM_FEATURE_COUNT) {
      const index = indexes[i];
      scratch[at + TermFeature.Query] = lexical[index * TERM_FEATURE_COUNT + TermFeature.Query];
      scratch[at + TermFeature.Related] = lexical[index * TERM_FEATURE_COUNT + TermFeature.Related];
      scratch[at + TermFeature.Cosine] = lexical[index * TERM_FEATURE_COUNT + TermFeature.Cosine];
      const others = this.#on[index] - on * vector[i];
      writeProfileFeatures(scratch, at, others > 0 ? others : 0, this.#off[index] - off * vector[i], onMass, offMass);
    }
    return { features: this.#corpus.pages[p].features, vector, termFeatures: scratch };
  }
}
