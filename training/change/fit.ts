import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { initializers, layers, type LayersModel, regularizers, sequential } from "@tensorflow/tfjs-layers";
import { differenceOf } from "../../ml/change/difference.ts";
import { inputOf, type Network } from "../../ml/change/network.ts";
import { type Evidence, evidenceOf } from "../../ml/change/scores.ts";
import type { Pair } from "./pairs.ts";
import { Random } from "./random.ts";

await tf.setBackend("wasm");

/** A pair as the net sees it: one row for each edit, and one label for them all. */
export interface Example extends Pick<Pair, "group" | "isRecorded" | "isSignificant"> {
  rows: Evidence[];
}

const UNITS = [32, 16, 1];
const DECAY = 3e-4;
const BATCH_SIZE = 256;
/** A learning rate for each stage, and the epochs in a stage. */
const RATES = [0.01, 0.003, 0.0005];
const EPOCHS = 6;
/** Recorded pairs are few, so each counts this many times. */
const RECORDED_WEIGHT = 4;
/** A missed change costs as much as this many false alarms. */
const MISS_COST = 2;
const DECIMALS = 4;

/** Diffs a pair, and computes the features of its edits. */
export function exampleOf({ before, after, ...labels }: Pair): Example {
  return { ...labels, rows: evidenceOf(differenceOf("http://site.test/", before, after)) };
}

/** The untrained net, in TensorFlow.js. */
export function modelOf(inputCount: number, seed: number = 1): LayersModel {
  return sequential({
    layers: UNITS.map((units, depth) =>
      layers.dense({
        units,
        inputShape: depth === 0 ? [inputCount] : undefined,
        activation: depth < UNITS.length - 1 ? "relu" : "linear",
        kernelInitializer: initializers.glorotUniform({ seed: 10 * seed + depth }),
        kernelRegularizer: regularizers.l2({ l2: DECAY }),
      })
    ),
  });
}

/**
 * Trains the net by multiple-instance learning. A pair is significant if any of its edits is, and its label does not
 * say which, so each step learns from each pair's highest-scoring edit. The same examples and seed give the same net.
 */
export async function fit(examples: Example[], seed: number = 1): Promise<Network> {
  const inputs = [...new Set(examples.flatMap(({ rows }) => Object.keys(rows[0].features)))].sort();
  const bags = examples.flatMap(({ rows, isSignificant, isRecorded }) => {
    // What a rule calls noise is not why a pair is significant.
    const causes = rows.filter(({ byRule }) => !isSignificant || byRule !== false);
    const bag = { rows: causes.map(({ features }) => inputOf(inputs, features)), label: Number(isSignificant) };
    return causes.length ? Array(isRecorded ? RECORDED_WEIGHT : 1).fill(bag) : [];
  });
  const model = modelOf(inputs.length, seed);
  const random = new Random(seed);
  for (const rate of RATES) {
    model.compile({
      optimizer: tf.train.adam(rate),
      loss: (truth: tf.Tensor, logits: tf.Tensor) => tf.losses.sigmoidCrossEntropy(truth, logits),
    });
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const order = random.shuffled(bags); order.length > 0;) await learn(model, order.splice(0, BATCH_SIZE));
    }
  }
  const weights = model.getWeights().map((tensor) =>
    Array.from(tensor.dataSync(), (value) => Number(value.toFixed(DECIMALS)))
  );
  model.dispose();
  weights.at(-1)![0] += Math.log(MISS_COST);
  return { inputs, layers: UNITS.map((_, depth) => ({ kernel: weights[2 * depth], bias: weights[2 * depth + 1] })) };
}

async function learn(model: LayersModel, bags: { rows: number[][]; label: number }[]): Promise<void> {
  const logits = tf.tidy(() =>
    (model.predictOnBatch(matrixOf(bags.flatMap(({ rows }) => rows))) as tf.Tensor).dataSync()
  );
  let next = 0;
  const highest = bags.map(({ rows }) => {
    const own = logits.subarray(next, next += rows.length);
    return rows[own.indexOf(Math.max(...own))];
  });
  const batch = [matrixOf(highest), matrixOf(bags.map(({ label }) => [label]))];
  await model.trainOnBatch(batch[0], batch[1]);
  tf.dispose(batch);
}

/** Much faster than letting TensorFlow.js flatten the rows. */
function matrixOf(rows: number[][]): tf.Tensor2D {
  const width = rows[0].length;
  const values = new Float32Array(rows.length * width);
  rows.forEach((row, i) => values.set(row, i * width));
  return tf.tensor2d(values, [rows.length, width]);
}
