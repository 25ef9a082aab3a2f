// Trains one topic's part of the link ranker. Each fetch is a training row: the link's features, and the page's score.
import { adapted, type Network } from "../math/network.ts";
import { type PackedTable, packTable } from "../math/table.ts";
import type { Corpus } from "../relevance/corpus.ts";
import { TERM_FEATURE_COUNT } from "../relevance/features.ts";
import { mostInformativeTerms } from "../relevance/pruning.ts";
import type { TopicModel } from "../relevance/topic_model.ts";
import { DEFINITION_COLUMNS, LINK_FEATURES } from "./features.ts";
import { groupOutcomes } from "./groups.ts";
import type { LinkText } from "./link_texts.ts";
import type { TopicRanker } from "./ranker.ts";
import { OUTCOME_COLUMN, TERM_COLUMNS } from "./text_match.ts";

/** The strength of the L2 penalty that keeps the weights near the shipped ones. */
const L2 = 2;
/** Only this many of the newest fetches are fitted. */
export const MAX_OUTCOMES = 400;
const MAX_TERMS = 6000;

/** For each link term, how far above `baseline` its pages have scored. Shrunk towards 0 while they are few. */
function termOutcomes({ pages }: Corpus, scores: number[], baseline: number): Map<number, number> {
  const totals = new Map<number, { gain: number; count: number }>();
  pages.forEach(({ linkTerms }, page) => {
    for (const term of linkTerms) {
      let total = totals.get(term);
      if (!total) totals.set(term, total = { gain: 0, count: 1 });
      total.gain += scores[page] - baseline;
      total.count++;
    }
  });
  return new Map(totals.entries().map(([term, { gain, count }]) => [term, gain / count]));
}

function termTable(corpus: Corpus, { termFeatures }: TopicModel, outcomes: Map<number, number>): PackedTable {
  const informative = mostInformativeTerms(termFeatures, MAX_TERMS).map((index) => corpus.terms[index]);
  const predictive = outcomes.keys().filter((term) => Math.abs(outcomes.get(term)!) > 0.05);
  const terms = [...new Set([...informative, ...predictive])];
  const indexes = terms.map((term) => corpus.indexes.get(term));
  return packTable(terms, TERM_COLUMNS, (row, column) => {
    if (column === OUTCOME_COLUMN) return outcomes.get(terms[row]) ?? 0;
    const index = indexes[row];
    return index === undefined ? 0 : termFeatures[index * TERM_FEATURE_COUNT + column];
  });
}

function definitionTable(texts: LinkText[], model: TopicModel, outcomes: Map<number, number>): PackedTable {
  const defined = texts.filter(({ definition }) => definition);
  const rows = defined.map(({ definition }) => {
    const { coverage, profile, related, queryWeight, narrower } = model.matchDefinition(definition!);
    const kinds = definition!.senses[0]?.kinds ?? [];
    const outcome = kinds.reduce((sum, kind) => sum + (outcomes.get(kind) ?? 0), 0) / (kinds.length + 1);
    return [coverage, profile, related, queryWeight, narrower, outcome];
  });
  return packTable(defined.map(({ key }) => key), DEFINITION_COLUMNS, (row, column) => rows[row][column]);
}

function meaningTable(texts: LinkText[], { meanings }: TopicModel): PackedTable {
  const encoded = texts.filter(({ vector }) => vector);
  const rows = meanings?.ofTexts(encoded.map(({ vector }) => vector!)) ?? [];
  return packTable(rows.map((_, row) => encoded[row].key), 3, (row, column) => rows[row][column]);
}

/** Builds a topic's tables, and fits its network to the crawl's fetches, starting from `prior`. */
export function trainRanker(
  corpus: Corpus,
  topic: number,
  model: TopicModel,
  texts: LinkText[],
  prior: Network,
): TopicRanker {
  const { probabilities: scores, stats: { facets, queryWeight, relatedLevel } } = model;
  const onTopic = scores.reduce((sum, score) => sum + score, 0);
  const outcomes = termOutcomes(corpus, scores, Math.min(0.5, onTopic / (scores.length + 1)));
  const rows = corpus.pages.flatMap(({ byTopic }, page) => {
    const features = byTopic[topic].linkFeatures;
    // A learner that an earlier release saved has other features.
    return features?.length === LINK_FEATURES.length ? { features, target: scores[page] } : [];
  });
  return {
    ...{ facets, queryWeight, relatedLevel, onTopic, offTopic: scores.length - onTopic },
    terms: termTable(corpus, model, outcomes),
    definitions: definitionTable(texts, model, outcomes),
    meanings: meaningTable(texts, model),
    groups: groupOutcomes(corpus.groups, scores),
    network: adapted(prior, rows.slice(-MAX_OUTCOMES), L2),
  };
}
