import type { Hyperparameters } from "../../ml/layout/bilstm.ts";
import { columns, counted, elapsed, number, percent } from "./format.ts";
import { printable, styled } from "./terminal.ts";
import type { Tuning } from "../../service/train/tune.ts";
import type { Training } from "../../service/train/train.ts";

/** Below this, one example moves a figure by ten points or more. */
const FEW_EXAMPLES = 10;

/** The report of `train`, as a table. */
export function describeTraining({ examples, folds, topics, settings, tuning }: Training): string {
  const rows = topics.map(({ topic, examples, precision, recall, accuracy, fScore, fScoreUntaught }) => [
    printable(topic),
    number(examples),
    ...[precision, recall, accuracy, fScore, fScoreUntaught].map((share) => examples ? percent(share) : "-"),
  ]);
  const header = ["", "examples", "precision", "recall", "accuracy", "F-score", "F-score without examples"];
  const [first, ...rest] = columns([header, ...rows], "lr");
  const hasFew = topics.some((topic) => Math.min(topic.examples, examples - topic.examples) < FEW_EXAMPLES);
  return [
    styled("bold", `Cross-validated on ${counted(examples, "example")}, in ${folds} folds`),
    styled("dim", first),
    ...rest,
    ...hasFew
      ? [
        "",
        `These figures are rough: give each topic at least ${FEW_EXAMPLES} examples on it, and ${FEW_EXAMPLES} off it.`,
      ]
      : [],
    ...tuning ? describeTuning(tuning, settings) : [],
  ].join("\n");
}

/** A hyperparameter search's progress, on one line. */
export function describeTrials({ trials, seconds, lossBefore, lossAfter }: Tuning): string {
  const loss = `log loss ${lossAfter.toFixed(3)}, from ${lossBefore.toFixed(3)}`;
  return `${counted(trials, "trial")} in ${elapsed(seconds)}: ${loss}`;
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
    ...lossAfter < lossBefore ? ["  These were chosen on the same examples, so all figures here are optimistic."] : [],
  ];
}
