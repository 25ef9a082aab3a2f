import type { Hyperparameters } from "../../ml/relevance/hyperparameters.ts";
import type { TopicValidation } from "../../ml/learner/validation.ts";
import { columns, counted, elapsed, number, percent } from "./format.ts";
import { printable, styled } from "./terminal.ts";
import type { Tuning } from "../../service/train/tune.ts";

export interface Training {
  examples: number;
  folds: number;
  topics: TopicValidation[];
  settings: Hyperparameters;
  tuning?: Tuning;
}

/** Below this, one example moves a figure by ten points or more. */
const FEW = 10;

export function describeTraining({ examples, folds, topics, settings, tuning }: Training): string {
  const rows = topics.map(({ topic, examples, precision, recall, accuracy, fScore, fScoreUntaught }) => [
    printable(topic),
    number(examples),
    ...[precision, recall, accuracy, fScore, fScoreUntaught].map((share) => examples ? percent(share) : "-"),
  ]);
  const header = ["", "examples", "precision", "recall", "accuracy", "F-score", "F-score without examples"];
  const [first, ...rest] = columns([header, ...rows], "lr");
  const isThin = topics.some((topic) => Math.min(topic.examples, examples - topic.examples) < FEW);
  return [
    styled("bold", `Cross-validated on ${counted(examples, "example")}, in ${folds} folds`),
    styled("dim", first),
    ...rest,
    ...isThin
      ? ["", `These figures are rough: give each topic at least ${FEW} examples on it, and ${FEW} off it.`]
      : [],
    ...tuning ? describeTuning(tuning, settings) : [],
  ].join("\n");
}

function describeTuning({ trials, seconds, lossBefore, lossAfter }: Tuning, settings: Hyperparameters): string[] {
  const { units, learningRate, epochs, batchSize, decay } = settings;
  const outcome = lossAfter < lossBefore
    ? `The BiLSTM's log loss fell from ${lossBefore.toFixed(3)} to ${lossAfter.toFixed(3)}.`
    : `None beat the settings in use, with a log loss of ${lossBefore.toFixed(3)}. A longer --time may.`;
  return [
    "",
    styled("bold", `The swarm made ${counted(trials, "trial")} in ${elapsed(seconds)}`),
    `  ${outcome}`,
    `  ${units} units, learning rate ${learningRate}, ${
      counted(epochs, "epoch")
    }, batches of ${batchSize}, decay ${decay}`,
    ...lossAfter < lossBefore
      ? ["  These were chosen on the same examples, so all figures here lean to the good side."]
      : [],
  ];
}
