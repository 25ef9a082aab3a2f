// A bidirectional LSTM that tells from a page's layout whether it is on a topic.
import { Adam } from "../math/adam.ts";
import { dot, sigmoid } from "../math/logistic.ts";
import { seededRandom, shuffled } from "../math/random.ts";
import { Lstm } from "./lstm.ts";

/** How the BiLSTM is trained. */
export interface Hyperparameters {
  /** Of each direction. */
  units: number;
  learningRate: number;
  epochs: number;
  batchSize: number;
  /** The weight of the L2 penalty. */
  decay: number;
}

/** What holds until `train --tune` finds better ones. */
export const DEFAULT_HYPERPARAMETERS: Hyperparameters = {
  units: 4,
  learningRate: 0.05,
  epochs: 8,
  batchSize: 16,
  decay: 1e-3,
};

/** A page's `sequenceOf`, and its verdict. */
export interface Sample {
  sequence: Float32Array;
  isOnTopic: boolean;
}

/** Gives a sequence's log-odds of being on the topic. */
export type Bilstm = (sequence: Float32Array) => number;

/** Trains a network. Both verdicts weigh the same in all, and the same arguments always give the same network. */
export function trainBilstm(samples: Sample[], settings: Hyperparameters): Bilstm {
  const { units, learningRate, epochs, batchSize, decay } = settings;
  const random = seededRandom(1);
  const directions = [false, true].map((isBackward) => new Lstm(units, isBackward, random));
  const output = new Float64Array(2 * units + 1).map(() => random() - 0.5);
  const optimizers = [...directions.map(({ weights }) => weights), output].map((weights) => new Adam(weights));
  const statesOf = (sequence: Float32Array): number[] => [
    ...directions[0].forward(sequence),
    ...directions[1].forward(sequence),
    1,
  ];
  const share = samples.filter(({ isOnTopic }) => isOnTopic).length / samples.length;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const order = shuffled(samples, random); order.length;) {
      const batch = order.splice(0, batchSize);
      for (const { sequence, isOnTopic } of batch) {
        const states = statesOf(sequence);
        const error = (sigmoid(dot(output, states)) - Number(isOnTopic)) / 2 / (isOnTopic ? share : 1 - share);
        states.forEach((state, i) => optimizers[2].gradient[i] += error * state);
        const errors = output.map((weight) => error * weight);
        directions.forEach((lstm, d) => lstm.backward(errors.subarray(d * units), optimizers[d].gradient));
      }
      for (const optimizer of optimizers) optimizer.step(batch.length, learningRate, decay);
    }
  }
  return (sequence) => dot(output, statesOf(sequence));
}
