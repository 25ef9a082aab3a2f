import assert from "node:assert/strict";
import { thresholdOf as thresholdBy } from "../../../ml/relevance/threshold.ts";
import { SHIPPED_WEIGHTS } from "../../../ml/weights/shipped.ts";

const thresholdOf = (probabilities) => thresholdBy(probabilities, SHIPPED_WEIGHTS.threshold);
const times = (count, probability) => new Array(count).fill(probability);

Deno.test("sure scores give a threshold near a half, and unsure ones a lower one", () => {
  const sure = thresholdOf([...times(20, 0.99), ...times(80, 0.001)]);
  const unsure = thresholdOf([...times(20, 0.45), ...times(80, 0.02)]);
  assert(sure > 0.45 && sure < 0.55, `${sure}`);
  assert(unsure < 0.4, `${unsure}`);
});

Deno.test("where nothing speaks for any page, none reaches the threshold", () => {
  for (const probabilities of [[], [0], times(1000, 0.05)]) assert(thresholdOf(probabilities) > 0.1);
});

Deno.test("the order of the scores does not matter, and stays as it is", () => {
  const probabilities = [0.1, 0.9, 0.4, 0.8];
  assert(Math.abs(thresholdOf(probabilities) - thresholdOf(probabilities.toReversed())) < 1e-12);
  assert.deepEqual(probabilities, [0.1, 0.9, 0.4, 0.8]);
});
