// Runs offline crawls of a labelled web, and scores them against its labels.
import type { Topic } from "../../core/config/topic.ts";
import type { LabelledTopic, Trial } from "../../datasets/labelled_web.ts";
import type { Strategy } from "../../ml/contracts.ts";
import { createLearner, type LearnerOptions } from "../../ml/learner/learner.ts";
import { mean, metricsOf } from "../../ml/math/metrics.ts";
import { type Fetched, replay } from "../../ml/replay/replay.ts";
import { learned } from "../../ml/strategies/learned.ts";

/** What a trial runs with. By default, the shipped weights and the `learned` strategy. */
export interface Setup extends LearnerOptions {
  strategy?: (topics: Topic[]) => Strategy;
}

/** Runs a trial with a new learner. */
export async function crawl(
  trial: Trial,
  topics: Topic[],
  { strategy = learned, ...options }: Setup = {},
): Promise<Fetched[]> {
  return await replay({
    ...trial,
    strategy: strategy(topics),
    learner: createLearner(topics, undefined, options),
  });
}

/** How many of the fetched pages are labelled with the topic. */
export function countRelevant(fetched: Fetched[], { relevant }: LabelledTopic): number {
  return fetched.filter(({ url }) => relevant.has(url)).length;
}

/** The means over the topics of how well the verdicts match the labels. */
export function classificationScores(
  fetched: Fetched[],
  topics: LabelledTopic[],
): { f1: number; balancedAccuracy: number } {
  const scores = topics.map((topic, index) => {
    const kept = fetched.filter(({ topics }) => topics.includes(index));
    const all = fetched.length;
    const hits = countRelevant(kept, topic);
    const relevant = countRelevant(fetched, topic);
    const { fScore, recall } = metricsOf({ hits, chosen: kept.length, relevant, all });
    return { fScore, balanced: (recall + 1 - (kept.length - hits) / (all - relevant)) / 2 };
  });
  return {
    f1: mean(scores.map(({ fScore }) => fScore)),
    balancedAccuracy: mean(scores.map(({ balanced }) => balanced)),
  };
}

/** A share as a percentage with one decimal. */
export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
