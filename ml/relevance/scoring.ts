// A page's log-odds for one topic: a logistic model, corrected by the BiLSTM in close calls, and with a floor for pages
// that clearly match the query.
import { ON_TOPIC } from "../../core/config/topic.ts";
import type { Verdict } from "../contracts.ts";
import { type Contribution, contributionsOf, dot } from "../math/logistic.ts";
import { type Bilstm, bilstmLogit } from "./bilstm.ts";
import { RELEVANCE_FEATURES, relevanceFeatures, type ScoringInput, sequenceOf, type TopicStats } from "./features.ts";

/** The BiLSTM runs only if the logistic model's log-odds are this close to 0. */
const BILSTM_MARGIN = 1.5;
/** A page above these log-odds by the query terms alone is on the topic, whatever else has been learned. */
const QUERY_MATCH_LOGIT = 1;

/** The parameters that turn a `ScoringInput` into a score, for one topic. */
export interface Scorer {
  stats: TopicStats;
  /** One for each of `RELEVANCE_FEATURES`. */
  weights: number[];
  /** Weights for the floor. A topic with examples has none, since its examples say what the query means. */
  queryOnlyWeights?: number[];
  /** The BiLSTM's weight in a close call, from 0 to 1. */
  bilstmShare: number;
}

function evaluate(
  input: ScoringInput,
  { stats, weights, queryOnlyWeights, bilstmShare }: Scorer,
  bilstm: Bilstm,
): { features: number[]; correction: number; boost: number; logit: number } {
  const features = relevanceFeatures(input, stats);
  const linear = dot(weights, features);
  const correction = bilstmShare && Math.abs(linear) < BILSTM_MARGIN
    ? bilstmLogit(bilstm, sequenceOf(input, stats)) - linear
    : 0;
  const learned = linear + bilstmShare * correction;
  const floor = queryOnlyWeights ? dot(queryOnlyWeights, features) - QUERY_MATCH_LOGIT : -Infinity;
  const boost = floor > 0 ? Math.max(0, floor - learned) : 0;
  return { features, correction, boost, logit: learned + boost };
}

/** The log-odds that a page is on the topic. */
export function logitOf(input: ScoringInput, scorer: Scorer, bilstm: Bilstm): number {
  return evaluate(input, scorer, bilstm).logit;
}

/** The parts that add up to `logitOf`. */
export function explainLogit(input: ScoringInput, scorer: Scorer, bilstm: Bilstm): Contribution[] {
  const { features, correction, boost } = evaluate(input, scorer, bilstm);
  const names = [...RELEVANCE_FEATURES, "BiLSTM", "plainly about the typed words"];
  return contributionsOf(names, [...scorer.weights, scorer.bilstmShare, 1], [...features, correction, boost]);
}

/** The verdict for these scores: a page belongs to each topic for which it scores at least `ON_TOPIC`. */
export function verdictOf(scores: number[]): Verdict {
  return { scores, topics: scores.flatMap((score, topic) => score >= ON_TOPIC ? [topic] : []) };
}
