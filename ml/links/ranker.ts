// The link ranker as the coordinator runs it, and its encoding.
import { decode, encode } from "@msgpack/msgpack";
import { hostOf } from "../../core/url/normalize.ts";
import type { Candidate } from "../contracts.ts";
import type { Network } from "../math/network.ts";
import { type PackedTable, Table } from "../math/table.ts";
import { keyOf } from "../text/terms.ts";
import { unpackEvidence } from "./evidence.ts";
import { type HostStats, isOnSeedHost, noveltyBonus, SEED_SITE_DEPTH } from "./exploration.ts";
import { LINK_FEATURES, linkFeatures, type TopicTables } from "./features.ts";

type TableName = "terms" | "definitions" | "meanings" | "groups";

/** One topic's part of the ranker. `TopicTables` describes the fields. */
export type TopicRanker =
  & Record<TableName, PackedTable>
  & Pick<TopicTables, "facets" | "queryWeight" | "onTopic" | "offTopic" | "relatedLevel">
  & { network: Network };

/** Everything that the `learned` strategy needs to rank a link. */
export interface RankerParameters {
  idf: PackedTable;
  hosts: [key: number, HostStats][];
  /** The pages of the training set by the key of their URL, with a column of scores for each topic. */
  pages: PackedTable;
  topics: TopicRanker[];
}

/** Computes the features of queued URLs. A URL's log-odds for a topic are that topic's network of its features. */
export interface Ranker {
  networks: Network[];
  /** A row of `LINK_FEATURES` for each topic, and the URL's `noveltyBonus`. The next call overwrites both. */
  featuresOf(candidate: Candidate): { rows: Float64Array[]; bonus: number };
}

/** Encodes the parameters as `Model.ranker`. */
export function encodeRanker(parameters: RankerParameters): Uint8Array {
  return encode(parameters);
}

/** Loads the ranker from the bytes of `Model.ranker`, which are trusted. */
export function loadRanker(bytes: Uint8Array): Ranker {
  const parameters = decode(bytes) as RankerParameters;
  const idf = new Table(parameters.idf);
  const pages = new Table(parameters.pages);
  const hosts = new Map(parameters.hosts);
  const topics = parameters.topics.map(({ terms, definitions, meanings, groups, ...rest }, topic): TopicTables => ({
    ...rest,
    topic,
    idf,
    terms: new Table(terms),
    definitions: new Table(definitions),
    meanings: new Table(meanings),
    groups: new Table(groups),
    scoreOf(key) {
      const row = pages.find(key);
      return row ? pages.values[row + topic] : -1;
    },
  }));
  const features = { rows: topics.map(() => new Float64Array(LINK_FEATURES.length)), bonus: 0 };
  return {
    networks: parameters.topics.map(({ network }) => network),
    featuresOf(candidate) {
      const evidence = unpackEvidence(candidate.url, candidate.evidence);
      const host = keyOf(hostOf(candidate.url));
      const stats = hosts.get(host);
      const isAtHome = isOnSeedHost(candidate, evidence, stats);
      for (const tables of topics) {
        linkFeatures(candidate, host, isAtHome, evidence, tables, features.rows[tables.topic]);
      }
      features.bonus = noveltyBonus(isAtHome && candidate.depth <= SEED_SITE_DEPTH, stats);
      return features;
    },
  };
}
