// The starting weights, which training/learning_weights.ts makes.
import { LINK_FEATURES } from "../links/features.ts";
import type { Bilstm } from "../relevance/bilstm.ts";
import { PAGE_FEATURES } from "../relevance/features.ts";
import shipped from "./learning.json" with { type: "json" };

/** What is known of the topic's pages: nothing yet, what the model makes of them, or examples too. */
export type Stage = "start" | "untaught" | "taught";

/** What WordNet adds: nothing, the topic's vocabulary, or also the definition of the title or anchor. */
export type Source = "words" | "vocabulary" | "definitions";

/** A feature that is missing is not the same as one that is zero, so each case has its own weights. */
export interface Weights {
  page: Record<Stage, Record<Source, number[]>>;
  link: Record<Exclude<Source, "words">, number[]>;
  bilstm: Bilstm;
  bilstmShare: number;
}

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

export const SHIPPED_WEIGHTS: Weights = {
  ...shipped,
  page: mapValues(shipped.page, (stage) => mapValues(stage, inOrderOf(PAGE_FEATURES))),
  link: mapValues(shipped.link, inOrderOf(LINK_FEATURES)),
};
