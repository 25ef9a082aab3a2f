// Cuts a fitted topic model down to the terms that matter most, so that the published model stays small.
import type { Topic } from "../../core/config/topic.ts";
import { packTable, topIndexes } from "../math/table.ts";
import type { Corpus } from "./corpus.ts";
import type { RelevanceParameters } from "./encoded_model.ts";
import { TERM_FEATURE_COUNT, TermFeature } from "./features.ts";
import { ontologyOf } from "./ontology.ts";
import type { TopicModel } from "./topic_model.ts";

/** The topics share `MAX_TERMS` terms, of eight bytes each, but each gets at least `MIN_TERMS`. */
const MAX_TERMS = 11_000;
const MIN_TERMS = 500;

/** The vocabulary indexes of the `limit` terms with the strongest features. Query terms come before all others. */
export function mostInformativeTerms(termFeatures: Float32Array, limit: number): number[] {
  const importance = new Float32Array(termFeatures.length / TERM_FEATURE_COUNT);
  for (let i = 0, at = 0; i < importance.length; i++, at += TERM_FEATURE_COUNT) {
    const learned = 20 * termFeatures[at + TermFeature.Profile] + Math.abs(termFeatures[at + TermFeature.Contrast]);
    importance[i] = 100 * termFeatures[at + TermFeature.Query] + termFeatures[at + TermFeature.Related] / 2 + learned;
  }
  return topIndexes(importance, limit);
}

/** Each topic's part of the model that agents load. */
export function pruneTopicModels(topics: Topic[], models: TopicModel[], corpus: Corpus): RelevanceParameters["topics"] {
  const limit = Math.max(MIN_TERMS, Math.floor(MAX_TERMS / topics.length));
  return models.map(({ termFeatures, scorerFor }, topic) => {
    const kept = mostInformativeTerms(termFeatures, limit);
    const valueOf = (row: number, feature: number): number => termFeatures[kept[row] * TERM_FEATURE_COUNT + feature];
    return {
      termFeatures: packTable(kept.map((index) => corpus.terms[index]), TERM_FEATURE_COUNT, valueOf),
      scorer: scorerFor("vocabulary"),
      ontology: ontologyOf(topics[topic]),
    };
  });
}
