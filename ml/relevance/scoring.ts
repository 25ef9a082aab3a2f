import { ON_TOPIC } from "../../core/config/topic.ts";
import type { Verdict } from "../contracts.ts";
import { type Contribution, contributionsOf, dot } from "../math/logistic.ts";
import { type Bilstm, bilstmLogit } from "./bilstm.ts";
import { PAGE_FEATURES, pageFeatures, type Reading, type Scale, sequenceOf } from "./features.ts";

/** Beyond these log-odds the features leave no doubt, and the BiLSTM is not asked. */
const DOUBT = 1.5;
/** A page with these log-odds by the typed words alone is plainly about them, and belongs whatever else is learned. */
const PLAIN = 1;

/** What turns one topic's reading of a page into a score. */
export interface Scorer {
  scale: Scale;
  /** One for each of `PAGE_FEATURES`. */
  weights: number[];
  /** Weights on the typed words alone. A topic with examples has none: its examples say what the words mean. */
  plain?: number[];
  /** How far the BiLSTM pulls a doubtful score towards its own, from 0 to 1. */
  bilstmShare: number;
}

function weigh(
  reading: Reading,
  { scale, weights, plain, bilstmShare }: Scorer,
  bilstm: Bilstm,
): { features: number[]; pull: number; lift: number; logit: number } {
  const features = pageFeatures(reading, scale);
  const linear = dot(weights, features);
  const pull = bilstmShare && Math.abs(linear) < DOUBT ? bilstmLogit(bilstm, sequenceOf(reading, scale)) - linear : 0;
  const learned = linear + bilstmShare * pull;
  const floor = plain ? dot(plain, features) - PLAIN : -Infinity;
  const lift = floor > 0 ? Math.max(0, floor - learned) : 0;
  return { features, pull, lift, logit: learned + lift };
}

/** The log-odds that a page is on the topic. */
export function logitOf(reading: Reading, scorer: Scorer, bilstm: Bilstm): number {
  return weigh(reading, scorer, bilstm).logit;
}

/** The parts that add up to `logitOf`. */
export function partsOfLogit(reading: Reading, scorer: Scorer, bilstm: Bilstm): Contribution[] {
  const { features, pull, lift } = weigh(reading, scorer, bilstm);
  const names = [...PAGE_FEATURES, "BiLSTM", "plainly about the typed words"];
  return contributionsOf(names, [...scorer.weights, scorer.bilstmShare, 1], [...features, pull, lift]);
}

export function verdictOf(scores: number[]): Verdict {
  return { scores, topics: scores.flatMap((score, topic) => score >= ON_TOPIC ? [topic] : []) };
}
