import assert from "node:assert/strict";
import { fitLogistic, sigmoid } from "../../../ml/math/logistic.ts";

const rows = Array.from({ length: 41 }, (_, i) => ({ features: [1, i / 10], target: sigmoid(-3 + 2 * i / 10) }));

Deno.test("a weakly regularised fit finds the weights behind the rows, also from far away", () => {
  const [bias, slope] = fitLogistic(rows, [5, -5], 1e-6, 30);
  assert.ok(Math.abs(bias + 3) < 0.01 && Math.abs(slope - 2) < 0.01, `${bias}, ${slope}`);
});

Deno.test("a strongly regularised fit stays near its prior, and a zero prior stays zero", () => {
  assert.ok(Math.abs(fitLogistic(rows, [1, 1], 1e5)[1] - 1) < 0.01);
  assert.equal(fitLogistic(rows, [1, 0], 1)[1], 0);
});
