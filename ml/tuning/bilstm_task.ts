import { mean } from "../math/metrics.ts";
import { crossValidate } from "../relevance/bilstm_training.ts";
import type { Hyperparameters } from "../relevance/hyperparameters.ts";
import type { Sample } from "../relevance/samples.ts";
import { SHIPPED_WEIGHTS } from "../weights/shipped.ts";
import type { Task } from "./tune.ts";

/** A batch takes as long as this many more samples would, whatever its size. */
const BATCH_OVERHEAD = 100;

/** The task of finding the settings under which the BiLSTM best predicts the samples that it was not trained on. */
export function bilstmTask(samples: Sample[], start: Hyperparameters): Task {
  return {
    start,
    lossOf: async (settings) => logLoss(samples, await crossValidate(samples, settings, SHIPPED_WEIGHTS.bilstm)),
    costOf: ({ epochs, batchSize }) =>
      epochs * (samples.length + BATCH_OVERHEAD * Math.ceil(samples.length / batchSize)),
  };
}

/** The mean binary cross-entropy of the samples, given each one's predicted log-odds. */
export function logLoss(samples: Sample[], logits: number[]): number {
  const margins = logits.map((logit, i) => samples[i].isOnTopic ? logit : -logit);
  return mean(margins.map((margin) => Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)))));
}
