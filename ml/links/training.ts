// Trains one topic's part of the link ranker. Each fetch is a training row: the link's features, and the page's score.
import { fitLogistic } from "../math/logistic.ts";
import { packTable } from "../math/table.ts";
import type { Corpus } from "../relevance/corpus.ts";
import { TERM_FEATURE_COUNT } from "../relevance/features.ts";
import { mostInformativeTerms } from "../relevance/pruning.ts";
import type { TopicModel } from "../relevance/topic_model.ts";
import type { Definition } from "../text/definitions.ts";
import type { Weights } from "../weights/shipped.ts";
import { ANCHOR_COLUMNS, isLookedUp, TERM_COLUMNS, TermColumn } from "./features.ts";
import type { TopicRanker } from "./ranker.ts";

/** The strength of the L2 penalty that pulls the weights towards the shipped ones. */
const L2 = 2;
/** Only this many of the newest fetches are fitted. */
const MAX_OUTCOMES = 400;
const MAX_TERMS = 6000;

/** For each link term, how far above `baseline` its pages have scored. Shrunk towards 0 while they are few. */
function termOutcomes({ pages }: Corpus, topic: number, baseline: number): Map<number, number> {
  const totals = new Map<number, { gain: number; count: number }>();
  for (const { linkTerms, byTopic } of pages) {
    for (const term of linkTerms) {
      let total = totals.get(term);
      if (!total) totals.set(term, total = { gain: 0, count: 1 });
      total.gain += byTopic[topic].score - baseline;
      total.count++;
    }
  }
  return new Map(totals.entries().map(([term, { gain, count }]) => [term, gain / count]));
}

/** Builds a topic's tables, and fits its weights, starting from `prior`. `definitions` are by anchor key. */
export function trainRanker(
  corpus: Corpus,
  topic: number,
  topicModel: TopicModel,
  definitions: [number, Definition][],
  prior: Weights["link"],
): TopicRanker {
  const scored = corpus.pages.map(({ byTopic }) => byTopic[topic]);
  const onTopic = scored.reduce((sum, { score }) => sum + score, 0);
  const outcomes = termOutcomes(corpus, topic, Math.min(0.5, onTopic / (scored.length + 1)));
  const rows = scored.flatMap(({ linkFeatures, score }) =>
    linkFeatures ? { features: linkFeatures, target: score } : []
  ).slice(-MAX_OUTCOMES);

  const informative = mostInformativeTerms(topicModel.termFeatures, MAX_TERMS).map((index) => corpus.terms[index]);
  const predictive = outcomes.keys().filter((term) => Math.abs(outcomes.get(term)!) > 0.05);
  const terms = [...new Set([...informative, ...predictive])];
  const indexes = terms.map((term) => corpus.indexes.get(term));
  const anchors = definitions.map(([, definition]) => {
    const { coverage, profile, related, queryWeight, narrower } = topicModel.matchDefinition(definition);
    const kinds = definition.senses[0]?.kinds ?? [];
    return [
      coverage,
      profile,
      related,
      queryWeight,
      narrower,
      kinds.reduce((sum, kind) => sum + (outcomes.get(kind) ?? 0), 0) / (kinds.length + 1),
    ];
  });
  return {
    facets: topicModel.stats.facets,
    terms: packTable(terms, TERM_COLUMNS, (row, column) => {
      if (column === TermColumn.Outcome) return outcomes.get(terms[row]) ?? 0;
      const index = indexes[row];
      return index === undefined ? 0 : topicModel.termFeatures[index * TERM_FEATURE_COUNT + column];
    }),
    anchors: packTable(definitions.map(([key]) => key), ANCHOR_COLUMNS, (row, column) => anchors[row][column]),
    weights: {
      vocabulary: fitLogistic(rows, prior.vocabulary, L2),
      definitions: fitLogistic(rows.filter(({ features }) => isLookedUp(features)), prior.definitions, L2),
    },
    onTopic,
    offTopic: scored.length - onTopic,
  };
}
