import assert from "node:assert/strict";
import { authorities } from "../../../ml/strategies/hits.ts";
import { isNear } from "./visits.ts";

Deno.test("authority is the principal eigenvector of the co-citation matrix", () => {
  // For [[2, 1], [1, 1]], its parts stand in the golden ratio.
  const [hub, , shared, lone] = authorities({ size: 4, links: [[2, 3], [2]] });
  assert.equal(hub, 0);
  assert(isNear(shared / lone, (1 + Math.sqrt(5)) / 2) && isNear(shared + lone, 1));
});

Deno.test("a graph without links has no authority", () => {
  assert.deepEqual([...authorities({ size: 2, links: [[], []] })], [0, 0]);
});
