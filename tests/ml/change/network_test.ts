import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { inputOf, probabilityOf } from "../../../ml/change/network.ts";
import { scoreOf } from "../../../ml/change/scores.ts";
import shipped from "../../../ml/change/weights.json" with { type: "json" };
import { Random } from "../../../training/change/random.ts";
import { exampleOf, fit, modelOf } from "../../../training/change/fit.ts";
import { syntheticPairs } from "../../../training/change/pairs.ts";

const examples = Array.from(syntheticPairs(150, new Random(2)), exampleOf);
const rows = examples.flatMap((example) => example.rows.map(({ features }) => features));

function accuracyOf(network, examples) {
  const isRight = ({ rows, isSignificant }) => isSignificant === rows.some((row) => scoreOf(network, row) >= 0.5);
  return examples.filter(isRight).length / examples.length;
}

Deno.test("the plain loop scores the shipped net as TensorFlow.js does", () => {
  const model = modelOf(shipped.inputs.length);
  const values = shipped.layers.flatMap(({ kernel, bias }) => [kernel, bias]);
  model.setWeights(model.getWeights().map(({ shape }, i) => tf.tensor(values[i], shape)));
  const expected = tf.sigmoid(model.predict(tf.tensor(rows.map((row) => inputOf(shipped.inputs, row))))).dataSync();
  rows.forEach((row, i) => assert(Math.abs(probabilityOf(shipped, row) - expected[i]) < 1e-4));
});

Deno.test("the shipped net reads exactly the features that are computed", () => {
  assert.deepEqual(new Set(shipped.inputs), new Set(rows.flatMap(Object.keys)));
});

Deno.test("the shipped net classifies newly generated edits", () => {
  assert(accuracyOf(shipped, examples) > 0.97);
});

Deno.test("training learns from labels on whole pairs", async () => {
  assert(accuracyOf(await fit(examples.slice(100)), examples.slice(0, 100)) > 0.85);
});
