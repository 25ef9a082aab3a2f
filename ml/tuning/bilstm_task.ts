import type { Hyperparameters, Sample } from "../layout/bilstm.ts";
import { crossTrain, type PageSample } from "../layout/page_kinds.ts";
import { mean } from "../math/metrics.ts";
import type { Range, Task } from "./tune.ts";

const RANGES: Record<keyof Hyperparameters, Range> = {
  units: { min: 2, max: 16, step: 2 },
  learningRate: { min: 2e-3, max: 0.2, step: 1e-3 },
  epochs: { min: 2, max: 24, step: 1 },
  batchSize: { min: 4, max: 64, step: 4 },
  decay: { min: 1e-5, max: 0.1, step: 1e-5 },
};

/** The task of finding the settings under which each topic's BiLSTM best predicts the samples that it has not seen. */
export function bilstmTask(samplesByTopic: PageSample[][], start: Hyperparameters): Task<Hyperparameters> {
  function lossOf(samples: PageSample[], settings: Hyperparameters): number {
    const networks = crossTrain(samples, settings);
    return logLoss(samples, samples.map(({ fold, sequence }) => networks[fold](sequence)));
  }
  return {
    start,
    ranges: RANGES,
    lossOf: (settings) => mean(samplesByTopic.map((samples) => lossOf(samples, settings))),
    costOf: ({ epochs, units }) => epochs * units * (units + 16),
  };
}

/** The binary cross-entropy of the samples' predicted log-odds. As in training, both verdicts weigh the same in all. */
export function logLoss(samples: Sample[], logits: number[]): number {
  const byVerdict = Map.groupBy(samples.keys(), (i) => samples[i].isOnTopic);
  return mean(Array.from(byVerdict, ([isOnTopic, indexes]) => {
    const margins = indexes.map((i) => isOnTopic ? logits[i] : -logits[i]);
    return mean(margins.map((margin) => Math.max(0, -margin) + Math.log1p(Math.exp(-Math.abs(margin)))));
  }));
}
