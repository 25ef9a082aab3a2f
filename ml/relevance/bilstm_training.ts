// Trains the BiLSTM with TensorFlow.js. Loading this module takes about a second, so import it when it is needed.
import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { initializers, layers, type LayersModel, regularizers, type RNN, sequential } from "@tensorflow/tfjs-layers";
import { seededRandom, shuffled } from "../math/random.ts";
import { type Bilstm, bilstmLogit } from "./bilstm.ts";
import { STEP_SIZE } from "./features.ts";
import type { Hyperparameters } from "./hyperparameters.ts";
import { LEAD_LENGTH } from "./page_features.ts";
import type { Sample } from "./samples.ts";

await tf.setBackend("wasm");

/** The network in TensorFlow.js, with the weights of `start` if it has as many units. The caller disposes of it. */
export function networkOf({ units, decay }: Hyperparameters, start?: Bilstm): LayersModel {
  // The default orthogonal initialiser takes most of a second.
  const [kernel, recurrent, output] = [1, 2, 3].map((seed) => initializers.glorotUniform({ seed }));
  const kernelRegularizer = regularizers.l2({ l2: decay });
  const lstm = layers.lstm({ units, kernelInitializer: kernel, recurrentInitializer: recurrent, kernelRegularizer });
  const network = sequential({
    layers: [
      layers.bidirectional({ layer: lstm as RNN, mergeMode: "concat", inputShape: [LEAD_LENGTH, STEP_SIZE] }),
      layers.dense({ units: 1, kernelInitializer: output, kernelRegularizer }),
    ],
  });
  if (start?.output.length === 2 * units + 1) {
    const values = [start.forward, start.backward].flatMap(({ kernel, recurrent, bias }) => [kernel, recurrent, bias]);
    values.push(start.output.slice(0, -1), start.output.slice(-1));
    tf.tidy(() => network.setWeights(network.getWeights().map(({ shape }, i) => tf.tensor(values[i], shape))));
  }
  return network;
}

function weightsOf(network: LayersModel): Bilstm {
  const values = network.getWeights().map((tensor) => [...tensor.dataSync()]);
  const [forward, backward] = [0, 3].map((i) => ({ kernel: values[i], recurrent: values[i + 1], bias: values[i + 2] }));
  return { forward, backward, output: [...values[6], ...values[7]] };
}

/** Trains a network, from `start` if that has as many units. The same arguments always give the same network. */
export async function trainBilstm(samples: Sample[], settings: Hyperparameters, start?: Bilstm): Promise<Bilstm> {
  const network = networkOf(settings, start);
  const optimizer = tf.train.adam(settings.learningRate);
  const random = seededRandom(1);
  network.compile({
    optimizer,
    loss: (truth: tf.Tensor, logits: tf.Tensor) => tf.losses.sigmoidCrossEntropy(truth, logits),
  });
  try {
    for (let epoch = 0; epoch < settings.epochs; epoch++) {
      for (const order = shuffled(samples, random); order.length;) {
        const batch = order.splice(0, settings.batchSize);
        const inputs = tf.tensor(batch.map(({ sequence }) => sequence), [batch.length, LEAD_LENGTH, STEP_SIZE]);
        const targets = tf.tensor(batch.map(({ isOnTopic }) => Number(isOnTopic)), [batch.length, 1]);
        await network.trainOnBatch(inputs, targets).finally(() => tf.dispose([inputs, targets]));
      }
    }
    return weightsOf(network);
  } finally {
    optimizer.dispose();
    network.dispose();
  }
}

/** Each sample's log-odds, from a network that was trained without its page. */
export async function crossValidate(
  samples: Sample[],
  settings: Hyperparameters,
  start?: Bilstm,
  folds: number = 3,
): Promise<number[]> {
  const urls = shuffled(new Set(samples.map(({ url }) => url)), seededRandom(1));
  const foldOf = new Map(urls.map((url, i) => [url, i % folds]));
  const networks: Bilstm[] = [];
  for (let fold = 0; fold < folds; fold++) {
    networks.push(await trainBilstm(samples.filter(({ url }) => foldOf.get(url) !== fold), settings, start));
  }
  return samples.map(({ url, sequence }) => bilstmLogit(networks[foldOf.get(url)!], sequence));
}
