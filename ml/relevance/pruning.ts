// Cuts a fitted topic model down to what an agent needs, so that the published model stays small.
import type { Topic } from "../../core/config/topic.ts";
import { adapted, type Network } from "../math/network.ts";
import { packTable, topIndexes } from "../math/table.ts";
import type { Corpus } from "./corpus.ts";
import { TERM_FEATURE_COUNT, TermFeature, TEXT_FEATURES, textFeatures } from "./features.ts";
import type { RelevanceParameters } from "./model.ts";
import { ontologyOf } from "./ontology.ts";
import type { TopicModel } from "./topic_model.ts";

/** The topics share `MAX_TERMS` terms, of eight bytes each, but each gets at least `MIN_TERMS`. */
const MAX_TERMS = 11_000;
const MIN_TERMS = 500;
/** An agent's network is fitted to the classifier's scores of this many of the newest pages, with this L2 penalty. */
const DISTILLED_PAGES = 600;
const L2 = 2;

/** The vocabulary indexes of the `limit` terms with the strongest features. Query terms come before all others. */
export function mostInformativeTerms(termFeatures: Float32Array, limit: number): number[] {
  const importance = new Float32Array(termFeatures.length / TERM_FEATURE_COUNT);
  for (let i = 0, at = 0; i < importance.length; i++, at += TERM_FEATURE_COUNT) {
    const learned = 20 * termFeatures[at + TermFeature.Profile] + Math.abs(termFeatures[at + TermFeature.Contrast]);
    importance[i] = 100 * termFeatures[at + TermFeature.Query] + termFeatures[at + TermFeature.Related] / 2 + learned;
  }
  return topIndexes(importance, limit);
}

/** The part of the model that agents load. It reads only a page's text, and is fitted to the classifier's scores. */
export function pruneTopicModels(
  topics: Topic[],
  models: TopicModel[],
  corpus: Corpus,
  { linear, hidden, output }: Network,
): Pick<RelevanceParameters, "units" | "topics"> {
  const limit = Math.max(MIN_TERMS, Math.floor(MAX_TERMS / topics.length));
  const units = { hidden: hidden.slice(0, TEXT_FEATURES.length * output.length), output };
  const prior = { ...units, linear: linear.slice(0, TEXT_FEATURES.length) };
  const newest = [...corpus.pages.keys()].slice(-DISTILLED_PAGES);
  return {
    units,
    topics: models.map(({ termFeatures, stats, inputOf, scores }, topic) => {
      const kept = mostInformativeTerms(termFeatures, limit);
      const valueOf = (row: number, feature: number): number => termFeatures[kept[row] * TERM_FEATURE_COUNT + feature];
      const rows = newest.map((page) => ({ features: textFeatures(inputOf(page), stats), target: scores[page] }));
      return {
        termFeatures: packTable(kept.map((index) => corpus.terms[index]), TERM_FEATURE_COUNT, valueOf),
        stats,
        linear: adapted(prior, rows, L2).linear,
        ontology: ontologyOf(topics[topic]),
      };
    }),
  };
}
