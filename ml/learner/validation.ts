// Cross-validates the whole relevance model, not only the BiLSTM, on the user's examples.
import type { Topic } from "../../core/config/topic.ts";
import type { TrainingPage } from "../contracts.ts";
import type { Encoder } from "../encoder/encoder.ts";
import { type Metrics, metricsOf } from "../math/metrics.ts";
import { seededRandom, shuffled } from "../math/random.ts";
import type { Hyperparameters } from "../layout/bilstm.ts";
import { createLearner } from "./learner.ts";

/** The number of folds, unless there are fewer examples. */
export const FOLDS = 5;

/** One topic's cross-validated metrics. `train --json` prints it. */
export interface TopicValidation extends Metrics {
  topic: string;
  /** How many examples are on the topic. */
  examples: number;
  /** The F-score of a model that has the topic's words and no label. */
  fScoreUntaught: number;
}

/** Runs a stratified cross-validation. `onFold` is called before each fold, with the number that are done. */
export async function validate(
  topics: Topic[],
  examples: TrainingPage[],
  settings: Hyperparameters,
  onFold?: (done: number) => void,
  encoder?: Encoder,
): Promise<TopicValidation[]> {
  const order = [...Map.groupBy(shuffled(examples, seededRandom(1)), ({ label }) => String(label)).values()].flat();
  const predict = (heldOut: TrainingPage[]): Promise<[number, number[]][]> =>
    predictHeldOut(topics, examples, new Set(heldOut), settings, encoder);
  const withoutLabels = new Map(await predict(examples));
  const withLabels = new Map<number, number[]>();
  for (let fold = 0; fold < Math.min(FOLDS, order.length); fold++) {
    onFold?.(fold);
    for (const [id, predicted] of await predict(order.filter((_, i) => i % FOLDS === fold))) {
      withLabels.set(id, predicted);
    }
  }
  return topics.map(({ name }, topic) => {
    const relevant = examples.filter(({ label }) => label!.includes(topic));
    function metricsFor(predictions: Map<number, number[]>): Metrics {
      const count = (pages: TrainingPage[]): number =>
        pages.filter(({ id }) => predictions.get(id)!.includes(topic)).length;
      return metricsOf({
        hits: count(relevant),
        chosen: count(examples),
        relevant: relevant.length,
        all: examples.length,
      });
    }
    return {
      topic: name,
      examples: relevant.length,
      ...metricsFor(withLabels),
      fScoreUntaught: metricsFor(withoutLabels).fScore,
    };
  });
}

/** Trains a new learner, with the held-out examples as unlabelled pages. Returns the topics that it gives each. */
async function predictHeldOut(
  topics: Topic[],
  examples: TrainingPage[],
  heldOut: Set<TrainingPage>,
  settings: Hyperparameters,
  encoder?: Encoder,
): Promise<[number, number[]][]> {
  // A stored score may rest on the held-out label, unless it comes from a topic's relevance limit.
  const hasLimit = (topic: number): boolean => topics[topic].limit !== undefined;
  const unlabelled = [...heldOut].map((page): TrainingPage => ({
    ...page,
    label: undefined,
    depth: 1,
    scores: page.scores.map((score, topic) => hasLimit(topic) ? score : 0),
    topics: page.topics.filter(hasLimit),
  }));
  const learner = createLearner(topics, undefined, { encoder });
  learner.useHyperparameters(settings);
  learner.learn([...examples.filter((page) => !heldOut.has(page)), ...unlabelled]);
  // A fit weighs terms by the pages' last scores, so the first one only replaces the zeros.
  const revisions = [...(await learner.publish()).revised, ...(await learner.publish()).revised];
  const revised = new Map(revisions.map(({ id, topics }) => [id, topics]));
  return unlabelled.map(({ id, topics }) => [id, revised.get(id) ?? topics]);
}
