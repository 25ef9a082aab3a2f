import assert from "node:assert/strict";
import { maxOutstanding, modelIsDue, waitsForModel } from "../../../ml/learner/pacing.ts";

function modelsIn(pages: number, budget: number) {
  let models = 0;
  for (let learned = 1, last = 0; learned <= pages; learned++) {
    if (modelIsDue(learned, last, budget)) [models, last] = [models + 1, learned];
  }
  return models;
}

Deno.test("a small crawl starts with a few pages at a time, and waits for each model", () => {
  assert.equal(maxOutstanding(2, 100), 4);
  assert.ok(waitsForModel(2, 100) && modelIsDue(2, 0, 100));
  assert.ok(!waitsForModel(500, 1000) && maxOutstanding(500, 1000) > 50);
});

Deno.test("a large crawl never waits, and publishes seldom but for ever", () => {
  assert.ok(!waitsForModel(0, 100_000) && maxOutstanding(0, 100_000) >= 500);
  assert.ok(modelsIn(4000, 100_000) <= 5);
  assert.ok(modelsIn(1e6, 1e6) >= 100);
});
