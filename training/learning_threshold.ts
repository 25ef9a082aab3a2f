// Tunes the rule for a topic's threshold with the bird swarm. F1 has no gradient, but is cheap to replay.
import { mean } from "../ml/math/metrics.ts";
import { thresholdOf, type ThresholdRule } from "../ml/relevance/threshold.ts";
import { bestOf, type Task, tune } from "../ml/tuning/tune.ts";
import type { ScoredSample } from "./learning_rows.ts";

const TRIALS = 400;

/** The rule that theory gives, between bounds that were set by hand. */
export const UNTUNED_RULE: ThresholdRule = { share: 0.5, power: 1, min: 0.2, max: 0.5 };

function fScoreOf({ probabilities, labels }: ScoredSample, rule: ThresholdRule): number {
  const threshold = thresholdOf(probabilities, rule);
  const kept = labels.filter((_, page) => probabilities[page] >= threshold);
  return 2 * kept.filter(Boolean).length / (kept.length + labels.filter(Boolean).length);
}

/** The task of finding the rule with the best mean F1 on the samples. Each kind of site weighs the same. */
function thresholdTask(samplesByKind: ScoredSample[][]): Task<ThresholdRule> {
  const kinds = samplesByKind.map((samples) => samples.filter(({ labels }) => labels.includes(true)));
  return {
    start: UNTUNED_RULE,
    ranges: {
      share: { min: 0.2, max: 1, step: 0.01 },
      power: { min: 0.5, max: 3, step: 0.05 },
      // Any lower, and a crawl of a site without the topic would keep its pages.
      min: { min: 0.12, max: 0.4, step: 0.01 },
      max: { min: 0.3, max: 0.8, step: 0.01 },
    },
    lossOf: (rule) => 1 - mean(kinds.map((samples) => mean(samples.map((sample) => fScoreOf(sample, rule))))),
    costOf: () => 1,
  };
}

/** The best rule that the swarm finds. */
export async function tuneThreshold(samplesByKind: ScoredSample[][]): Promise<ThresholdRule> {
  let spent = 0;
  const task = { ...thresholdTask(samplesByKind), onTrial: () => spent++ };
  return bestOf(await tune(task, { limit: TRIALS, spent: () => spent })).settings;
}
