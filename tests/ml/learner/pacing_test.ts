import assert from "node:assert/strict";
import { awaitsModel, grantWindow, modelIsDue } from "../../../ml/learner/pacing.ts";

function modelsIn(pages: number, budget: number) {
  let models = 0;
  for (let learned = 1, last = 0; learned <= pages; learned++) {
    if (modelIsDue(learned, last, budget)) [models, last] = [models + 1, learned];
  }
  return models;
}

Deno.test("a small crawl starts with a few pages at a time, and waits for each lesson", () => {
  assert.equal(grantWindow(2, 100), 4);
  assert.ok(awaitsModel(2, 100) && modelIsDue(2, 0, 100));
  assert.ok(!awaitsModel(500, 1000) && grantWindow(500, 1000) > 50);
});

Deno.test("a large crawl never waits, and publishes seldom but for ever", () => {
  assert.ok(!awaitsModel(0, 100_000) && grantWindow(0, 100_000) >= 500);
  assert.ok(modelsIn(4000, 100_000) <= 5);
  assert.ok(modelsIn(1e6, 1e6) >= 100);
});
