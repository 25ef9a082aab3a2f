import assert from "node:assert/strict";
import * as fc from "fast-check";
import { packTable, Table, topIndexes } from "../../../ml/math/table.ts";

Deno.test("a packed table keeps small values beside large ones, and gives zeros for other terms", () => {
  const rows = [[1, -40], [0.01, 0], [-0.5, 3]];
  const terms = [1, 0xabcdef, 0xffffff];
  const table = new Table(packTable(terms, 2, (row, column) => rows[row][column]));
  rows.forEach((row, i) =>
    row.forEach((value, column) =>
      assert.ok(Math.abs(table.values[table.find(terms[i]) + column] - value) <= 0.1 * Math.abs(value))
    )
  );
  assert.equal(table.values[table.find(2) + 1], 0);
  assert.equal(table.get(2, 7), 7);
});

Deno.test("the top indexes are those that a stable sort would pick", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(6), { maxLength: 60 }), fc.integer({ min: 1, max: 30 }), (values, limit) => {
      const sorted = [...values.keys()].filter((i) => values[i] > 0).sort((a, b) => values[b] - values[a]);
      assert.deepEqual(topIndexes(new Float32Array(values), limit), sorted.slice(0, limit).sort((a, b) => a - b));
    }),
    { seed: 1 },
  );
});
