// The link ranker as the coordinator runs it, and its encoding.
import { decode, encode } from "@msgpack/msgpack";
import type { Candidate } from "../contracts.ts";
import { type PackedTable, Table } from "../math/table.ts";
import type { Weights } from "../weights/shipped.ts";
import { unpackEvidence } from "./evidence.ts";
import type { HostStats } from "./exploration.ts";
import { isLookedUp, LINK_FEATURES, linkFeatures, type TopicTables } from "./features.ts";

/** One topic's part of the ranker. `TopicTables` describes the fields. */
export interface TopicRanker {
  facets: number[][];
  terms: PackedTable;
  anchors: PackedTable;
  weights: Weights["link"];
  onTopic: number;
  offTopic: number;
}

/** Everything that the `learned` strategy needs to rank a link. */
export interface RankerParameters {
  idf: PackedTable;
  hosts: [key: number, HostStats][];
  /** The pages of the training set by the key of their URL, with a column of scores for each topic. */
  pages: PackedTable;
  topics: TopicRanker[];
}

/** The stored format. Its keys are released, so two differ from those of `RankerParameters`. */
interface Stored extends Omit<RankerParameters, "idf" | "topics"> {
  rarity: PackedTable;
  topics: (Omit<TopicRanker, "anchors"> & { names: PackedTable })[];
}

/** Computes the features of queued URLs. A URL's log-odds for a topic are `weightsFor` times its features. */
export interface Ranker {
  /** By the key of the host's name. */
  hosts: Map<number, HostStats>;
  /** A row of `LINK_FEATURES` for each topic. The next call overwrites the rows. */
  featuresOf(candidate: Candidate): Float64Array[];
  /** The weights for a row, which depend on whether its anchor was looked up in WordNet. */
  weightsFor(topic: number, features: Float64Array): number[];
}

/** Encodes the parameters as `Model.ranker`. */
export function encodeRanker({ idf, hosts, pages, topics }: RankerParameters): Uint8Array {
  const stored: Stored = {
    rarity: idf,
    hosts,
    pages,
    topics: topics.map(({ facets, terms, anchors, ...rest }) => ({ facets, terms, names: anchors, ...rest })),
  };
  return encode(stored);
}

/** Loads the ranker from the bytes of `Model.ranker`, which are trusted. */
export function loadRanker(bytes: Uint8Array): Ranker {
  const stored = decode(bytes) as Stored;
  const idf = new Table(stored.rarity);
  const pages = new Table(stored.pages);
  const topics = stored.topics.map(({ facets, terms, names, onTopic, offTopic }, topic): TopicTables => ({
    topic,
    facets,
    terms: new Table(terms),
    anchors: new Table(names),
    idf,
    onTopic,
    offTopic,
    scoreOf(key) {
      const row = pages.find(key);
      return row ? pages.values[row + topic] : -1;
    },
  }));
  const features = topics.map(() => new Float64Array(LINK_FEATURES.length));
  return {
    hosts: new Map(stored.hosts),
    featuresOf({ url, evidence }) {
      const fields = unpackEvidence(url, evidence);
      for (const tables of topics) linkFeatures(fields, tables, features[tables.topic]);
      return features;
    },
    weightsFor: (topic, features) => stored.topics[topic].weights[isLookedUp(features) ? "definitions" : "vocabulary"],
  };
}
