import { seededRandom, shuffled } from "../math/random.ts";
import type { Corpus } from "./corpus.ts";
import { sequenceOf } from "./features.ts";
import type { TopicModel } from "./topic_model.ts";

/** These bound the time that training takes. */
const MAX_ON_TOPIC = 200;
const NEGATIVES_PER_POSITIVE = 4;

/** With fewer on a topic, or fewer off, the BiLSTM keeps its shipped weights. */
export const MIN_SAMPLES = 10;

/** One training example for the BiLSTM: a labelled page, for one topic. */
export interface Sample {
  url: string;
  sequence: Float32Array;
  isOnTopic: boolean;
}

/** The user's examples as samples. The inputs belong to no particular word, so all topics train one network. */
export function samplesOf({ pages }: Corpus, topicModels: TopicModel[]): Sample[] {
  const pairs = topicModels.flatMap((topicModel, topic) =>
    pages.flatMap(({ url, byTopic }, page) => {
      const isOnTopic = byTopic[topic].label;
      return isOnTopic === undefined ? [] : { url, isOnTopic, topicModel, page };
    })
  );
  const order = shuffled(pairs, seededRandom(1));
  const on = order.filter(({ isOnTopic }) => isOnTopic).slice(0, MAX_ON_TOPIC);
  const off = order.filter(({ isOnTopic }) => !isOnTopic).slice(0, NEGATIVES_PER_POSITIVE * on.length);
  return [...on, ...off].map(({ url, isOnTopic, topicModel, page }) => ({
    url,
    isOnTopic,
    sequence: sequenceOf(topicModel.inputOf(page), topicModel.stats),
  }));
}

/** Whether there are `MIN_SAMPLES` samples on topic, and as many off. */
export function hasEnoughSamples(samples: Sample[]): boolean {
  const onTopic = samples.filter(({ isOnTopic }) => isOnTopic).length;
  return Math.min(onTopic, samples.length - onTopic) >= MIN_SAMPLES;
}
