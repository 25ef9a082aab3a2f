import assert from "node:assert/strict";
import { metricsOf } from "../../../ml/math/metrics.ts";

Deno.test("the four measures follow from the confusion matrix", () => {
  const measures = metricsOf({ hits: 6, chosen: 8, relevant: 12, all: 32 });
  assert.deepEqual(measures, { precision: 0.75, recall: 0.5, accuracy: 0.75, fScore: 0.6 });
});

Deno.test("a share of nothing is 0", () => {
  const measures = metricsOf({ hits: 0, chosen: 0, relevant: 0, all: 4 });
  assert.deepEqual(measures, { precision: 0, recall: 0, accuracy: 1, fScore: 0 });
});
