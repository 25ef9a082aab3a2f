// Learns which layout a topic's pages have, from the crawl's own surest verdicts and the user's examples.
import type { CorpusPage } from "../learner/training_set.ts";
import { mean } from "../math/metrics.ts";
import { keyOf } from "../text/terms.ts";
import { type Bilstm, type Hyperparameters, type Sample, trainBilstm } from "./bilstm.ts";
import { sequenceOf } from "./blocks.ts";

/** The names of the values that `PageKinds.featuresOf` gives. */
export const KIND_FEATURES = ["has the kind of page", "is another kind of page"];

/** With fewer samples on the topic, or fewer off it, no network is trained. */
export const MIN_SAMPLES = 10;
/** These bound the time that training takes. */
const MAX_ON_TOPIC = 80;
const MAX_OFF_TOPIC = 160;
/** A verdict is sure above the first probability, and below the second. */
const SURELY_ON = 0.35;
const SURELY_OFF = 0.1;
/** The networks are trained again when the number of sure pages has changed by this factor. */
const RETRAINING_FACTOR = 1.5;
const MAX_LOGIT = 3;
/** In a corpus of more pages than this, those below `MIN_PROBABILITY` are not read: no layout would save them. */
const SMALL_CORPUS = 1000;
const MIN_PROBABILITY = 0.02;

/** A sample, and which of the two networks may be trained on it. */
export interface PageSample extends Sample {
  fold: number;
}

const foldOf = ({ url }: CorpusPage): number => keyOf(url) % 2;

/** The pages that are surest to be on the topic, and as wide a choice of those that are surely off it. */
export function samplesOf(pages: CorpusPage[], probabilities: number[]): PageSample[] {
  const order = [...pages.keys()].sort((a, b) => probabilities[b] - probabilities[a]);
  const on = order.filter((page) => probabilities[page] > SURELY_ON).slice(0, MAX_ON_TOPIC);
  const off = order.filter((page) => probabilities[page] < SURELY_OFF);
  const stride = Math.ceil(off.length / MAX_OFF_TOPIC);
  return [...on, ...off.filter((_, i) => i % stride === 0)].map((page, i) => (
    { sequence: sequenceOf(pages[page].features.layout), isOnTopic: i < on.length, fold: foldOf(pages[page]) }
  ));
}

/** How many samples the rarer verdict has. */
export function scarcerCountOf(samples: Sample[]): number {
  const onTopic = samples.filter(({ isOnTopic }) => isOnTopic).length;
  return Math.min(onTopic, samples.length - onTopic);
}

/** For each fold, a network that was trained on the other. So no page confirms its own verdict. */
export function crossTrain(samples: PageSample[], settings: Hyperparameters): Bilstm[] {
  return [0, 1].map((fold) => trainBilstm(samples.filter((sample) => sample.fold !== fold), settings));
}

/** One topic's networks. They outlive a fit, since training takes longer than the rest of one. */
export class PageKinds {
  #networks: Bilstm[] = [];
  #logits = new WeakMap<CorpusPage, number>();
  #trainedOn = 0;
  /** From 0 to 1: how well the networks tell the samples that they have not seen. */
  #skill = 0;

  constructor(private readonly settings: Hyperparameters) {}

  /** Each page's values of `KIND_FEATURES`, or none if layout says nothing about the topic. */
  featuresOf(pages: CorpusPage[], probabilities: number[]): (number[] | undefined)[] {
    // Release 0.1 stored no layouts.
    this.#trainIfDue(samplesOf(pages, probabilities).filter(({ sequence }) => sequence.length));
    return pages.map((page, i) => {
      const isUnlikely = pages.length > SMALL_CORPUS && probabilities[i] < MIN_PROBABILITY;
      if (!this.#skill || isUnlikely || !page.features.layout.length) return undefined;
      if (!this.#logits.has(page)) {
        this.#logits.set(page, this.#networks[foldOf(page)](sequenceOf(page.features.layout)));
      }
      const strength = this.#skill * Math.max(-1, Math.min(1, this.#logits.get(page)! / MAX_LOGIT));
      return [Math.max(0, 2 * strength), Math.max(0, -2 * strength)];
    });
  }

  #trainIfDue(samples: PageSample[]): void {
    const count = scarcerCountOf(samples);
    if (count < MIN_SAMPLES) return;
    if (Math.max(count / this.#trainedOn, this.#trainedOn / count) < RETRAINING_FACTOR) return;
    this.#trainedOn = count;
    this.#networks = crossTrain(samples, this.settings);
    this.#logits = new WeakMap();
    const recalls = [true, false].map((verdict) =>
      mean(
        samples.filter(({ isOnTopic }) => isOnTopic === verdict)
          .map(({ sequence, fold }) => Number(this.#networks[fold](sequence) > 0 === verdict)),
      )
    );
    this.#skill = Math.max(0, recalls[0] + recalls[1] - 1);
  }
}
