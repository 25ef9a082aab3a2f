// The features of a page's own text. None belongs to a particular word: each says how the page's terms relate to the
// topic, so weights carry over between topics.
import type { SparseVector } from "./neighbours.ts";
import { LEAD_LENGTH, type PageFeatures } from "./page_features.ts";

/** What a topic's model knows of one term: the offsets within that term's row. */
export const enum TermFeature {
  /** Its weight in the query, that is, among the words that the user gave the topic. */
  Query,
  /** How closely WordNet relates it to the query. */
  Related,
  /** Its mean weight in the pages on the topic. */
  Profile,
  /** From -1 if only other pages use it, to 1 if only pages on the topic do. */
  Contrast,
  /** The cosine of its embedding with the topic's. */
  Cosine,
}
/** The length of a term's row. */
export const TERM_FEATURE_COUNT = 5;

/** A page, ready to be scored for one topic. */
export interface ScoringInput {
  features: PageFeatures;
  /** The TF-IDF weight of each of `features.terms`. */
  vector: Float32Array;
  /** A row of `TermFeature` values for each of `features.terms`. */
  termFeatures: Float32Array;
}

/** How well WordNet's definition of a title or an anchor matches a topic. */
export interface DefinitionMatch {
  /** The share of its words that WordNet knows. */
  coverage: number;
  /** How strongly the definition's terms are in the topic's profile, related to its query, and in its query. */
  profile: number;
  related: number;
  queryWeight: number;
  /** Above 0 if the thing is a kind, part or member of one of the topic's keywords. */
  narrower: number;
}

/** Numbers about a whole topic, which put its features on the same scale as another topic's. */
export interface TopicStats {
  /** The sum of the query terms' weights. */
  queryWeight: number;
  /** As in `TopicQuery`. */
  facets: number[][];
  /** The mean `profileSimilarity` of the pages on the topic. */
  meanSimilarity: number;
  /** From 0 to 1. It grows with the number of pages that the profile is built from. */
  maturity: number;
  /** The share of the training set that is on the topic. */
  prevalence: number;
  /** The `relatedShare` of the pages that have most: high if WordNet knows the topic's field, and 0 without WordNet. */
  relatedLevel: number;
  /** From 0 to 1. It grows with the number of the user's examples on the topic. */
  examples: number;
}

/** The names of the features of a page's own text. "Typed" means the query terms. */
export const TEXT_FEATURES = [
  ...["bias", "typed density", "typed coverage", "typed facet", "typed in title", "title is typed", "typed in lead"],
  ...["length", "listed links", "WordNet's fit", "related in text", "related in lead", "related in title"],
  ...["examples", "maturity", "prevalence", "profile", "profile, relative", "profile in lead"],
  ...["contrast", "contrast in lead", "contrast in title", "embedding in text", "embedding in lead"],
];

/** How much of a page's vector lies in the terms that WordNet relates to the topic. `lexical` has the vocabulary's rows. */
export function relatedShare({ indexes, vector }: SparseVector, lexical: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < vector.length; i++) {
    sum += vector[i] ** 2 * lexical[indexes[i] * TERM_FEATURE_COUNT + TermFeature.Related];
  }
  return 2 * Math.sqrt(sum);
}

/** The page's similarity to the topic's profile, over the terms that set the topic apart. */
export function profileSimilarity({ vector, termFeatures }: ScoringInput): number {
  let sum = 0;
  for (let i = 0, at = 0; i < vector.length; i++, at += TERM_FEATURE_COUNT) {
    sum += vector[i] * termFeatures[at + TermFeature.Profile] * Math.max(0, termFeatures[at + TermFeature.Contrast]);
  }
  return sum;
}

/** How often the page has all terms of a facet, for the facet where that is highest. */
function bestFacetCount({ features: { terms, counts }, termFeatures }: ScoringInput, { facets }: TopicStats): number {
  const countOf = (i: number): number =>
    i < 0 ? 0 : counts[i] * termFeatures[i * TERM_FEATURE_COUNT + TermFeature.Query];
  return facets.reduce(
    (best, facet) => Math.max(best, Math.min(...facet.map((term) => countOf(terms.indexOf(term))))),
    0,
  );
}

/** A page's values of `TEXT_FEATURES` for one topic. */
export function textFeatures(input: ScoringInput, stats: TopicStats): number[] {
  const { features: { counts, lead, length, titleLength, listedLinks }, vector, termFeatures } = input;
  let queryCount = 0;
  let coverage = 0;
  let related = 0;
  let contrast = 0;
  let cosine = 0;
  for (let i = 0, at = 0; i < vector.length; i++, at += TERM_FEATURE_COUNT) {
    const queryWeight = termFeatures[at + TermFeature.Query];
    const weight = vector[i] * vector[i];
    if (queryWeight) {
      queryCount += queryWeight * counts[i];
      coverage += queryWeight * counts[i] / (counts[i] + 3);
    }
    related += weight * termFeatures[at + TermFeature.Related];
    contrast += weight * termFeatures[at + TermFeature.Contrast];
    cosine += weight * termFeatures[at + TermFeature.Cosine];
  }
  /** The mean of a term feature over the first `count` terms of the lead. Missing terms count as 0. */
  function meanOf(feature: TermFeature, count: number): number {
    let sum = 0;
    for (let i = 0; i < count && i < lead.length; i++) sum += termFeatures[lead[i] * TERM_FEATURE_COUNT + feature];
    return count && sum / count;
  }
  const similarity = profileSimilarity(input);
  const relative = Math.min(2, similarity / stats.meanSimilarity);
  const titleQuery = meanOf(TermFeature.Query, titleLength);
  return [
    1,
    Math.log1p(200 * queryCount / (length + 50)) / 2,
    coverage / stats.queryWeight,
    queryCount && Math.log1p(200 * bestFacetCount(input, stats) / (length + 50)) / 2,
    Math.min(1, titleQuery * titleLength / stats.queryWeight),
    titleQuery,
    Math.sqrt(meanOf(TermFeature.Query, LEAD_LENGTH)),
    Math.log((length + 50) / 1000) / 2,
    Math.log1p(listedLinks) / 4,
    stats.relatedLevel,
    2 * Math.sqrt(related),
    2 * Math.sqrt(meanOf(TermFeature.Related, LEAD_LENGTH)),
    meanOf(TermFeature.Related, titleLength),
    stats.examples,
    stats.maturity,
    Math.sqrt(stats.prevalence),
    Math.sqrt(10 * similarity),
    relative * stats.maturity,
    Math.sqrt(10 * meanOf(TermFeature.Profile, LEAD_LENGTH)),
    contrast,
    meanOf(TermFeature.Contrast, LEAD_LENGTH),
    meanOf(TermFeature.Contrast, titleLength),
    cosine,
    meanOf(TermFeature.Cosine, LEAD_LENGTH),
  ];
}
