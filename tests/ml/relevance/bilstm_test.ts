import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { seededRandom } from "../../../ml/math/random.ts";
import { bilstmLogit } from "../../../ml/relevance/bilstm.ts";
import { crossValidate, networkOf } from "../../../ml/relevance/bilstm_training.ts";
import { LEAD_LENGTH } from "../../../ml/relevance/page_features.ts";
import { STEP_SIZE } from "../../../ml/relevance/features.ts";
import { DEFAULT_HYPERPARAMETERS } from "../../../ml/relevance/hyperparameters.ts";
import { SHIPPED_WEIGHTS } from "../../../ml/weights/shipped.ts";

const random = seededRandom(1);
const noise = (size: number) => Float32Array.from({ length: LEAD_LENGTH * STEP_SIZE }, () => size * (random() - 0.5));

Deno.test("the plain loop scores as TensorFlow.js does", () => {
  const { bilstm } = SHIPPED_WEIGHTS;
  const network = networkOf(DEFAULT_HYPERPARAMETERS, bilstm);
  for (const sequence of [0, 1, 2, 10].map(noise)) {
    const expected = tf.tidy(() =>
      (network.predict(tf.tensor(sequence, [1, LEAD_LENGTH, STEP_SIZE])) as tf.Tensor).dataSync()[0]
    );
    assert.ok(Math.abs(bilstmLogit(bilstm, sequence) - expected) < 1e-4);
  }
  network.dispose();
});

Deno.test("a new network learns which end of a sequence is marked, and frees its tensors", async () => {
  const samples = Array.from({ length: 40 }, (_, i) => {
    const isOnTopic = i % 2 === 0;
    const start = isOnTopic ? 0 : (LEAD_LENGTH - 2) * STEP_SIZE;
    return { url: String(i), isOnTopic, sequence: noise(0.2).fill(1, start, start + 2 * STEP_SIZE) };
  });
  const tensors = tf.memory().numTensors;
  const logits = await crossValidate(
    samples,
    { units: 3, learningRate: 0.1, epochs: 6, batchSize: 20, decay: 0 },
    undefined,
    2,
  );
  assert.deepEqual(logits.map((logit) => logit > 0), samples.map(({ isOnTopic }) => isOnTopic));
  assert.equal(tf.memory().numTensors, tensors);
});
