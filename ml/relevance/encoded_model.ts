// The relevance model as bytes, which the classifier publishes, the crawl folder stores and agents load.
import { decode, encode } from "@msgpack/msgpack";
import type { PackedTable } from "../math/table.ts";
import type { Bilstm } from "./bilstm.ts";
import type { Ontology } from "./ontology.ts";
import type { Scorer } from "./scoring.ts";

/** Everything that an agent needs to classify a page. */
export interface RelevanceParameters {
  idf: PackedTable;
  bilstm: Bilstm;
  /** The query terms of all topics, which a page's features always keep. */
  queryTerms: number[];
  topics: {
    /** A row of `TermFeature` values for each of the topic's most informative terms. */
    termFeatures: PackedTable;
    scorer: Scorer;
    /** For a topic with a relevance limit. It replaces the scorer. */
    ontology?: Ontology;
  }[];
}

/** The stored and wire format. Its keys are released, so some differ from those of `RelevanceParameters`. */
interface Stored {
  rarity: PackedTable;
  bilstm: Bilstm;
  typed: number[];
  topics: { cues: PackedTable; scorer: StoredScorer; ontology?: Ontology }[];
}

interface StoredScorer {
  scale: { likeness: number; maturity: number; prevalence: number; typed: number; facets: number[][] };
  weights: number[];
  plain?: number[];
  bilstmShare: number;
}

function toStoredScorer({ stats, weights, queryOnlyWeights, bilstmShare }: Scorer): StoredScorer {
  const { meanSimilarity, maturity, prevalence, queryWeight, facets } = stats;
  const scale = { likeness: meanSimilarity, maturity, prevalence, typed: queryWeight, facets };
  return { scale, weights, plain: queryOnlyWeights, bilstmShare };
}

function fromStoredScorer({ scale, weights, plain, bilstmShare }: StoredScorer): Scorer {
  const { likeness, maturity, prevalence, typed, facets } = scale;
  const stats = { meanSimilarity: likeness, maturity, prevalence, queryWeight: typed, facets };
  return { stats, weights, queryOnlyWeights: plain, bilstmShare };
}

/** Encodes the parameters as `Model.relevanceModel`. */
export function encodeRelevanceModel({ idf, bilstm, queryTerms, topics }: RelevanceParameters): Uint8Array {
  const stored: Stored = {
    rarity: idf,
    bilstm,
    typed: queryTerms,
    topics: topics.map(({ termFeatures, scorer, ontology }) => (
      { cues: termFeatures, scorer: toStoredScorer(scorer), ontology }
    )),
  };
  return encode(stored, { ignoreUndefined: true });
}

/** Decodes `Model.relevanceModel`. The bytes are trusted, and are not validated. */
export function decodeRelevanceModel(bytes: Uint8Array): RelevanceParameters {
  const { rarity, bilstm, typed, topics } = decode(bytes) as Stored;
  return {
    idf: rarity,
    bilstm,
    queryTerms: typed,
    topics: topics.map(({ cues, scorer, ontology }) => (
      { termFeatures: cues, scorer: fromStoredScorer(scorer), ontology }
    )),
  };
}
