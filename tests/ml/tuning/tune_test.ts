import assert from "node:assert/strict";
import { DEFAULT_HYPERPARAMETERS } from "../../../ml/layout/bilstm.ts";
import { bilstmTask } from "../../../ml/tuning/bilstm_task.ts";
import { bestOf, tune } from "../../../ml/tuning/tune.ts";

/** An epoch takes a second, and the best learning rate is 0.02. */
async function tuneFor(limit) {
  let spent = 0;
  const lossOf = ({ epochs, learningRate }) => {
    spent += epochs;
    return Promise.resolve(Math.abs(Math.log(learningRate / 0.02)));
  };
  const task = { ...bilstmTask([], DEFAULT_HYPERPARAMETERS), lossOf, costOf: ({ epochs }) => epochs };
  return { trials: await tune(task, { limit, spent: () => spent }), spent };
}

Deno.test("tuning uses its time and no more, repeats no trial, and nears the best setting", async () => {
  const { trials, spent } = await tuneFor(200);
  assert(spent > 190 && spent <= 200, `${spent} s`);
  assert.equal(new Set(trials.map(({ settings }) => JSON.stringify(settings))).size, trials.length);
  assert(bestOf(trials).loss < 0.05);
});

Deno.test("with no time, only the settings in use are tried", async () => {
  assert.deepEqual((await tuneFor(0)).trials.map(({ settings }) => settings), [DEFAULT_HYPERPARAMETERS]);
});
