// The relevance model as agents run it: page text → `PageFeatures` → a first score for each topic. The classifier
// scores the page again with its neighbours.
import { decode, encode } from "@msgpack/msgpack";
import { languageOf } from "../../core/text/language.ts";
import type { RelevanceModel } from "../contracts.ts";
import { sigmoid } from "../math/logistic.ts";
import { logitOf, type Network } from "../math/network.ts";
import { type PackedTable, Table } from "../math/table.ts";
import { analyzersFor } from "../text/analyzer.ts";
import { phraseTermsOf } from "../text/terms.ts";
import { encodeDigest } from "./digest.ts";
import { TERM_FEATURE_COUNT, textFeatures, type TopicStats } from "./features.ts";
import { occurrenceCounter, type Ontology, scoreOfCounts } from "./ontology.ts";
import { featuresOfPage, leadTextOf, vectorOf } from "./page_features.ts";
import { verdictOf } from "./verdict.ts";

/** Everything that an agent needs to classify a page. */
export interface RelevanceParameters {
  idf: PackedTable;
  /** The typed words of all topics, and their terms, which a page's features always keep. */
  queryWords: string[];
  queryTerms: number[];
  /** Whether the classifier has a sentence encoder, and so needs each page's first words. */
  wantsLeadText: boolean;
  /** The part of the network that all topics share, cut down to `TEXT_FEATURES`. */
  units: Omit<Network, "linear">;
  topics: {
    /** A row of `TermFeature` values for each of the topic's most informative terms. */
    termFeatures: PackedTable;
    stats: TopicStats;
    linear: number[];
    /** For a topic with a relevance limit. It replaces the network. */
    ontology?: Ontology;
  }[];
}

/** An off-topic page that scores at least this for some topic may be found relevant by a later model. */
const BORDERLINE = 0.08;

/** Encodes the parameters as `Model.relevanceModel`. */
export function encodeRelevanceModel(parameters: RelevanceParameters): Uint8Array {
  return encode(parameters, { ignoreUndefined: true });
}

/** Looks up each of a page's terms in one topic's table. */
function termFeaturesOf(terms: Uint32Array, table: Table): Float32Array {
  const termFeatures = new Float32Array(terms.length * TERM_FEATURE_COUNT);
  terms.forEach((term, i) => {
    for (let column = 0, row = table.find(term); row && column < TERM_FEATURE_COUNT; column++) {
      termFeatures[i * TERM_FEATURE_COUNT + column] = table.values[row + column];
    }
  });
  return termFeatures;
}

/** Loads the model from the bytes of `Model.relevanceModel`, which are trusted. */
export function loadRelevanceModel(bytes: Uint8Array): RelevanceModel {
  const parameters = decode(bytes) as RelevanceParameters;
  const idf = new Table(parameters.idf);
  const queryTerms = new Set(parameters.queryTerms);
  const analyzerFor = analyzersFor(parameters.queryWords);
  const topics = parameters.topics.map(({ termFeatures, stats, linear, ontology }) => ({
    stats,
    table: new Table(termFeatures),
    network: { ...parameters.units, linear },
    rule: ontology && { ontology, count: occurrenceCounter(ontology) },
  }));
  const hasRules = topics.some(({ rule }) => rule);

  return {
    classify(page) {
      const language = languageOf(page.lang ?? "", page.text);
      const idfOf = (term: number): number => queryTerms.has(term) ? Infinity : idf.get(term, 1);
      const features = featuresOfPage(page, language, analyzerFor(language), idfOf);
      const vector = vectorOf(features, (term) => idf.get(term, 1));
      const allTerms = hasRules ? phraseTermsOf(`${page.title}\n${page.text}`) : [];
      const verdict = verdictOf(topics.map(({ table, stats, network, rule }) => {
        if (rule) return scoreOfCounts(rule.ontology, rule.count(allTerms));
        const termFeatures = termFeaturesOf(features.terms, table);
        return sigmoid(logitOf(network, textFeatures({ features, vector, termFeatures }, stats)));
      }));
      const borderline = !verdict.topics.length &&
        verdict.scores.some((score, i) => score >= BORDERLINE && !topics[i].rule);
      if (parameters.wantsLeadText) features.leadText = leadTextOf(page);
      return { ...verdict, borderline, language, digest: encodeDigest(features) };
    },
  };
}
