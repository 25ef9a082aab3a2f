// Fits one topic's model by pseudo-relevance feedback: score the pages, build a profile from the scores, and repeat.
// Every fit starts from the user's query and examples, never from the last fit, so the topic cannot drift.
import { dot, fitLogistic, sigmoid } from "../math/logistic.ts";
import type { Definition } from "../text/definitions.ts";
import type { Vocabulary } from "../text/vocabulary.ts";
import type { Source, Weights } from "../weights/shipped.ts";
import type { Corpus } from "./corpus.ts";
import {
  type DefinitionMatch,
  relevanceFeatures,
  type ScoringInput,
  TERM_FEATURE_COUNT,
  TermFeature,
  type TopicStats,
} from "./features.ts";
import { Profile } from "./profile.ts";
import type { Scorer } from "./scoring.ts";
import type { TopicQuery } from "./topic_query.ts";

/** The rounds of feedback. */
const ROUNDS = 2;
/** The strength of the L2 penalty that pulls the weights towards the shipped ones when they are fitted to examples. */
const L2 = 5;
/** A topic with fewer positive examples keeps the weights for a topic without any. */
const MIN_EXAMPLES = 3;

/** What is known of a topic's terms before any page is scored. */
export interface Lexicon extends TopicQuery, Vocabulary {
  /** The cosine of each term's embedding with the query's. */
  cosines: Map<number, number>;
}

/** One topic's model, fitted to a corpus. */
export interface TopicModel {
  stats: TopicStats;
  /** A row of `TermFeature` values for each term of the corpus's vocabulary. */
  termFeatures: Float32Array;
  /** A page of the corpus, ready to be scored. The next call overwrites its term features. */
  inputOf(page: number): ScoringInput;
  matchDefinition(definition: Definition): DefinitionMatch;
  /** The scorer for a caller that has this much of WordNet. Its weights are fitted to the examples, if any. */
  scorerFor(source: Source): Scorer;
}

/** The term features that depend on no page's score: `Query`, `Related` and `Cosine`. */
function lexicalFeatures({ terms, indexes }: Corpus, { queryTerms, facets, related, cosines }: Lexicon): Float32Array {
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
function matchDefinition(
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

/** Fits a topic's model. `labels` has an entry for each page of the corpus, undefined unless it is labelled. */
export function fitTopicModel(
  corpus: Corpus,
  lexicon: Lexicon,
  labels: (boolean | undefined)[],
  weights: Weights,
): TopicModel {
  const lexical = lexicalFeatures(corpus, lexicon);
  const { facets } = lexicon;
  const queryWeight = lexicon.queryTerms.values().reduce((sum, weight) => sum + weight, 0) || 1;
  const stage = !labels.length ? "start" : labels.filter(Boolean).length < MIN_EXAMPLES ? "unsupervised" : "supervised";
  const usable = (source: Source): Source => lexicon.related.size ? source : "words";

  function modelOf(probabilities: number[]): TopicModel {
    const profile = new Profile(corpus, lexical, probabilities, labels);
    const termFeatures = profile.termFeatures();
    const stats = { ...profile.stats, queryWeight, facets };
    const inputOf = (p: number): ScoringInput => ({
      ...profile.inputOf(p),
      definition: matchDefinition(corpus.definitions[p], corpus, termFeatures, lexicon),
    });

    function scorerFor(source: Source): Scorer {
      const prior = weights.page[stage][usable(source)];
      const { bilstmShare } = weights;
      if (stage !== "supervised") {
        return {
          stats,
          weights: prior,
          queryOnlyWeights: weights.page.start.words,
          bilstmShare: lexicon.related.size && bilstmShare,
        };
      }
      const rows = labels.flatMap((label, p) =>
        label === undefined ? [] : { features: relevanceFeatures(inputOf(p), stats), target: Number(label) }
      );
      return { stats, weights: fitLogistic(rows, prior, L2), bilstmShare };
    }

    return {
      stats,
      termFeatures,
      inputOf,
      scorerFor,
      matchDefinition: (definition) => matchDefinition(definition, corpus, termFeatures, lexicon),
    };
  }

  let topicModel = modelOf(labels.map(() => 0));
  for (let round = 0; round < ROUNDS; round++) {
    const { inputOf, stats } = topicModel;
    const roundWeights = weights.page[round ? stage : "start"][usable("definitions")];
    topicModel = modelOf(labels.map((_, p) => sigmoid(dot(roundWeights, relevanceFeatures(inputOf(p), stats)))));
  }
  return topicModel;
}
