import type { Candidate } from "../contracts.ts";
import { type PackedTable, Table } from "../math/table.ts";
import type { Weights } from "../weights/shipped.ts";
import { unpack } from "./evidence.ts";
import type { HostRecord } from "./exploration.ts";
import { isLookedUp, type Knowledge, LINK_FEATURES, linkFeatures } from "./features.ts";

/** What `Model.ranker` encodes. */
export interface RankerModel {
  rarity: PackedTable;
  /** The remembered pages by the key of their URL, with a column of scores for each topic. */
  pages: PackedTable;
  hosts: [key: number, HostRecord][];
  topics: {
    facets: number[][];
    terms: PackedTable;
    names: PackedTable;
    weights: Weights["link"];
    onTopic: number;
    offTopic: number;
  }[];
}

export interface Ranker {
  hosts: Map<number, HostRecord>;
  /** For each topic, valid until the next call. */
  featuresOf(candidate: Candidate): Float64Array[];
  /** The weights that go with a topic's features. */
  weightsFor(topic: number, features: Float64Array): number[];
}

export function loadRanker(model: RankerModel): Ranker {
  const rarity = new Table(model.rarity);
  const pages = new Table(model.pages);
  const topics = model.topics.map(({ facets, terms, names, onTopic, offTopic }, queue): Knowledge => ({
    queue,
    facets,
    terms: new Table(terms),
    names: new Table(names),
    rarity,
    onTopic,
    offTopic,
    scoreOf(key) {
      const row = pages.find(key);
      return row ? pages.values[row + queue] : -1;
    },
  }));
  const features = topics.map(() => new Float64Array(LINK_FEATURES.length));
  return {
    weightsFor: (topic, features) => model.topics[topic].weights[isLookedUp(features) ? "definitions" : "vocabulary"],
    hosts: new Map(model.hosts),
    featuresOf({ url, evidence }) {
      const words = unpack(url, evidence);
      for (const knowledge of topics) linkFeatures(words, knowledge, features[knowledge.queue]);
      return features;
    },
  };
}
