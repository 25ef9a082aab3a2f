// The weights that every crawl starts from, and their file, which training/learning_weights.ts writes.
import { LINK_FEATURES } from "../links/features.ts";
import type { Bilstm } from "../relevance/bilstm.ts";
import { RELEVANCE_FEATURES } from "../relevance/features.ts";
import shipped from "./learning.json" with { type: "json" };

/** What is known of a topic's pages: nothing yet, only the model's own scores, or also the user's examples. */
export type Stage = "start" | "unsupervised" | "supervised";

/** How much of WordNet is available: none, the topic's vocabulary, or also the definition of the title or anchor. */
export type Source = "words" | "vocabulary" | "definitions";

/** The logistic models' weights, and the BiLSTM. A missing feature is not a zero one, so each case has its own. */
export interface Weights {
  /** In the order of `RELEVANCE_FEATURES`. */
  page: Record<Stage, Record<Source, number[]>>;
  /** In the order of `LINK_FEATURES`. */
  link: Record<Exclude<Source, "words">, number[]>;
  bilstm: Bilstm;
  /** The BiLSTM's weight in a close call, from 0 to 1. */
  bilstmShare: number;
}

/** Each stage's key in the file. */
const STAGE_KEYS = { start: "start", unsupervised: "untaught", supervised: "taught" } as const;

/** A record with the same keys, and each value changed. */
export function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  change: (value: From, key: Key) => To,
): Record<Key, To> {
  const entries = Object.entries<From>(record).map(([key, value]) => [key, change(value, key as Key)]);
  return Object.fromEntries(entries);
}

function inOrderOf(features: readonly string[]): (byName: Record<string, number>) => number[] {
  return (byName) => features.map((feature) => byName[feature] ?? 0);
}

function byNameOf(features: readonly string[]): (values: number[]) => Record<string, number> {
  return (values) => Object.fromEntries(features.flatMap((feature, i) => values[i] ? [[feature, values[i]]] : []));
}

/** The weights in learning.json. A feature that the file does not name has the weight 0. */
export const SHIPPED_WEIGHTS: Weights = {
  ...shipped,
  page: mapValues(STAGE_KEYS, (key) => mapValues(shipped.page[key], inOrderOf(RELEVANCE_FEATURES))),
  link: mapValues(shipped.link, inOrderOf(LINK_FEATURES)),
};

/** Weights as learning.json holds them: by the name of their feature, and without the zeros. */
export function toWeightsFile(weights: Weights): object {
  const stages = Object.entries(weights.page)
    .map(([stage, sources]) => [STAGE_KEYS[stage as Stage], mapValues(sources, byNameOf(RELEVANCE_FEATURES))]);
  return { ...weights, page: Object.fromEntries(stages), link: mapValues(weights.link, byNameOf(LINK_FEATURES)) };
}
