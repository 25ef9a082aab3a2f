import assert from "node:assert/strict";
import { dot, sigmoid } from "../../../ml/math/logistic.ts";
import { adapted, localWeights, logitOf, shifted } from "../../../ml/math/network.ts";

/** 0.5 + x + 2 × relu(x - y) - 3 × relu(y - 1) */
const network = { linear: [0.5, 1, 0], hidden: [0, -1, 1, 0, -1, 1], output: [2, -3] };
const inputs = [[1, 0, 0], [1, 2, 0], [1, 0, 3], [1, 4, 2]];

Deno.test("the output is the linear term plus the active units", () => {
  assert.deepEqual(inputs.map((input) => logitOf(network, input)), [0.5, 6.5, -5.5, 5.5]);
});

Deno.test("the local weights give the output exactly", () => {
  for (const input of inputs) assert.equal(dot(localWeights(network, input), input), logitOf(network, input));
});

Deno.test("shifting adds to every output", () => {
  for (const input of inputs) assert.equal(logitOf(shifted(network, 2), input), logitOf(network, input) + 2);
});

Deno.test("adapting moves the linear term towards the rows, and less under a stronger penalty", () => {
  const rows = Array.from({ length: 20 }, () => ({ features: inputs[0], target: 0.1 }));
  const [weak, strong] = [0.01, 1e4].map((l2) => adapted(network, rows, l2));
  assert(Math.abs(sigmoid(logitOf(weak, inputs[0])) - 0.1) < 0.02);
  assert(Math.abs(logitOf(strong, inputs[0]) - 0.5) < 0.01);
  assert.deepEqual([weak.hidden, weak.output], [network.hidden, network.output]);
  assert.deepEqual(adapted(network, [], 1), network);
});
