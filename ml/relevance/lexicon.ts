// What is known of a topic's terms before any page is scored, and how a WordNet definition matches them.
import type { Definition } from "../text/definitions.ts";
import type { Vocabulary } from "../text/vocabulary.ts";
import type { Corpus } from "./corpus.ts";
import { type DefinitionMatch, TERM_FEATURE_COUNT, TermFeature } from "./features.ts";
import type { TopicQuery } from "./topic_query.ts";

/** A topic's query, and the terms that widen it. */
export interface Lexicon extends TopicQuery, Vocabulary {
  /** The cosine of each term's embedding with the query's. */
  cosines: Map<number, number>;
}

/** The query's weights times each term's IDF in this crawl, so that "data" in "geographic data" counts for little. */
export function weightedQuery({ idf }: Corpus, { queryTerms }: TopicQuery): Map<number, number> {
  const weighted = [...queryTerms].map(([term, weight]) => [term, weight * (idf.get(term) ?? 1)]);
  const highest = Math.max(...weighted.map(([, weight]) => weight));
  return new Map(weighted.map(([term, weight]) => [term, weight / highest]));
}

/** The term features that depend on no page's score: `Query`, `Related` and `Cosine`. */
export function lexicalFeatures(
  { terms, indexes }: Corpus,
  { queryTerms, facets, related, cosines }: Lexicon,
): Float32Array {
  const termFeatures = new Float32Array(terms.length * TERM_FEATURE_COUNT);
  const columns = [
    [TermFeature.Query, queryTerms],
    [TermFeature.Related, related],
    [TermFeature.Cosine, cosines],
  ] as const;
  for (const [feature, values] of columns) {
    values.forEach((value, term) => {
      const index = indexes.get(term);
      if (index !== undefined) termFeatures[index * TERM_FEATURE_COUNT + feature] = value;
    });
  }
  // A query term is related to the topic even if WordNet lacks it, and less so in a facet of many terms.
  for (const facet of facets) {
    for (const term of facet) {
      const at = indexes.get(term)! * TERM_FEATURE_COUNT;
      termFeatures[at + TermFeature.Related] = Math.max(
        termFeatures[at + TermFeature.Related],
        termFeatures[at + TermFeature.Query] / facet.length,
      );
    }
  }
  return termFeatures;
}

/** The best match among the definition's senses, of which later ones are discounted. */
export function matchDefinition(
  { senses, coverage }: Definition,
  corpus: Corpus,
  termFeatures: Float32Array,
  { narrower }: Lexicon,
): DefinitionMatch {
  const match = { coverage, profile: 0, related: 0, queryWeight: 0, narrower: 0 };
  for (let rank = 0, discount = (1 + coverage) / 2; rank < senses.length; rank++, discount *= 0.8) {
    const { weights, hypernyms } = senses[rank];
    const indexes = corpus.indexesOf(senses[rank]);
    let profile = 0;
    let related = 0;
    let queryWeight = 0;
    for (let i = 0; i < indexes.length; i++) {
      if (indexes[i] < 0) continue;
      const at = indexes[i] * TERM_FEATURE_COUNT;
      profile += weights[i] * termFeatures[at + TermFeature.Profile] *
        Math.max(0, termFeatures[at + TermFeature.Contrast]);
      related += weights[i] * weights[i] * termFeatures[at + TermFeature.Related];
      queryWeight += weights[i] * termFeatures[at + TermFeature.Query];
    }
    match.profile = Math.max(match.profile, discount * Math.sqrt(10 * profile));
    match.related = Math.max(match.related, discount * Math.sqrt(related));
    match.queryWeight = Math.max(match.queryWeight, discount * queryWeight);
    if (!match.narrower && hypernyms.some((offset) => narrower.has(offset))) match.narrower = discount;
  }
  return match;
}
