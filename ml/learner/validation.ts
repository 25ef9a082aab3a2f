// How well the whole model, and not the BiLSTM alone, judges examples whose labels it has not seen.
import type { Topic } from "../../core/config/topic.ts";
import { type Metrics, metricsOf } from "../math/metrics.ts";
import type { TrainingPage } from "../contracts.ts";
import { createLearner } from "./learner.ts";
import { seededRandom, shuffled } from "../math/random.ts";
import type { Hyperparameters } from "../relevance/hyperparameters.ts";

export const FOLDS = 5;

export interface TopicValidation extends Metrics {
  topic: string;
  examples: number;
  /** The F-score of a model that has the topic's words and no label. */
  fScoreUntaught: number;
}

/** Cross-validates in folds that each get their share of every label. */
export async function validate(
  topics: Topic[],
  examples: TrainingPage[],
  settings: Hyperparameters,
  onFold?: (done: number) => void,
): Promise<TopicValidation[]> {
  const order = [...Map.groupBy(shuffled(examples, seededRandom(1)), ({ label }) => String(label)).values()].flat();
  const guess = (hidden: TrainingPage[]): Promise<[number, number[]][]> =>
    guessLabels(topics, examples, new Set(hidden), settings);
  const untaught = new Map(await guess(examples));
  const taught = new Map<number, number[]>();
  for (let fold = 0; fold < Math.min(FOLDS, order.length); fold++) {
    onFold?.(fold);
    for (const [id, guessed] of await guess(order.filter((_, i) => i % FOLDS === fold))) taught.set(id, guessed);
  }
  return topics.map(({ name }, topic) => {
    const relevant = examples.filter(({ label }) => label!.includes(topic));
    function agreementWith(guesses: Map<number, number[]>): Metrics {
      const count = (lessons: TrainingPage[]): number =>
        lessons.filter(({ id }) => guesses.get(id)!.includes(topic)).length;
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
      ...agreementWith(taught),
      fScoreUntaught: agreementWith(untaught).fScore,
    };
  });
}

/** A new learner meets the hidden examples as a crawl meets any page. Returns the topics that it gives each id. */
async function guessLabels(
  topics: Topic[],
  examples: TrainingPage[],
  hidden: Set<TrainingPage>,
  settings: Hyperparameters,
): Promise<[number, number[]][]> {
  // A stored score may rest on the hidden label, unless it comes from a topic's relevance limit.
  const hasLimit = (topic: number): boolean => topics[topic].limit !== undefined;
  const unlabelled = [...hidden].map((lesson): TrainingPage => ({
    ...lesson,
    label: undefined,
    depth: 1,
    scores: lesson.scores.map((score, topic) => hasLimit(topic) ? score : 0),
    topics: lesson.topics.filter(hasLimit),
  }));
  const learner = createLearner(topics);
  learner.useHyperparameters(settings);
  learner.learn([...examples.filter((lesson) => !hidden.has(lesson)), ...unlabelled]);
  const revised = new Map((await learner.publish()).revised.map(({ id, topics }) => [id, topics]));
  return unlabelled.map(({ id, topics }) => [id, revised.get(id) ?? topics]);
}
