import { seededRandom, shuffled } from "../math/random.ts";
import type { Corpus } from "./corpus.ts";
import { sequenceOf } from "./features.ts";
import type { Study } from "./study.ts";

/** These bound the time that training takes. */
const MOST_ON_TOPIC = 200;
const OFF_FOR_EACH_ON = 4;

/** With fewer on a topic, or fewer off, the BiLSTM keeps its shipped weights. */
export const MIN_SAMPLES = 10;

/** One page as one topic sees it. */
export interface Sample {
  url: string;
  sequence: Float32Array;
  isOnTopic: boolean;
}

/** The examples as the BiLSTM reads them. Its inputs name no word, so all topics train one network. */
export function samplesOf({ pages }: Corpus, studies: Study[]): Sample[] {
  const pairs = studies.flatMap((study, topic) =>
    pages.flatMap(({ url, standings }, page) => {
      const isOnTopic = standings[topic].label;
      return isOnTopic === undefined ? [] : { url, isOnTopic, study, page };
    })
  );
  const order = shuffled(pairs, seededRandom(1));
  const on = order.filter(({ isOnTopic }) => isOnTopic).slice(0, MOST_ON_TOPIC);
  const off = order.filter(({ isOnTopic }) => !isOnTopic).slice(0, OFF_FOR_EACH_ON * on.length);
  return [...on, ...off].map(({ url, isOnTopic, study, page }) => ({
    url,
    isOnTopic,
    sequence: sequenceOf(study.read(page), study.scale),
  }));
}

export function hasEnoughSamples(samples: Sample[]): boolean {
  const onTopic = samples.filter(({ isOnTopic }) => isOnTopic).length;
  return Math.min(onTopic, samples.length - onTopic) >= MIN_SAMPLES;
}
