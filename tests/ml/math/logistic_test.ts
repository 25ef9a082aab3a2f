import assert from "node:assert/strict";
import { fitLogistic, sigmoid } from "../../../ml/math/logistic.ts";

const rows = Array.from({ length: 41 }, (_, i) => ({ features: [1, i / 10], target: sigmoid(-3 + 2 * i / 10) }));

Deno.test("a weakly regularised fit finds the weights behind the rows, also from far away", () => {
  for (const [startBias, startSlope] of [[0, 0], [5, -5]]) {
    const offset = rows.map((row) => ({ ...row, offset: startBias + startSlope * row.features[1] }));
    const [bias, slope] = fitLogistic(offset, 2, 1e-6, 30);
    assert.ok(Math.abs(startBias + bias + 3) < 0.01 && Math.abs(startSlope + slope - 2) < 0.01, `${bias}, ${slope}`);
  }
});

Deno.test("a strongly regularised fit stays near zero, and a feature that no row has stays zero", () => {
  assert.ok(fitLogistic(rows, 2, 1e5).every((weight) => Math.abs(weight) < 0.01));
  assert.equal(fitLogistic(rows.map((row) => ({ ...row, features: [...row.features, 0] })), 3, 1)[2], 0);
});
