import assert from "node:assert/strict";
import * as fc from "fast-check";
import { gapsBetween } from "../../../ml/change/align.ts";

Deno.test("gaps leave out what both lists have in order", () => {
  assert.deepEqual(gapsBetween([..."abcde"], [..."axcdye"], 10), [
    { from: 1, to: 2, newFrom: 1, newTo: 2 },
    { from: 4, to: 4, newFrom: 4, newTo: 5 },
  ]);
});

Deno.test("filling the gaps turns one list into the other, also when the search gives up", () => {
  const list = fc.array(fc.constantFrom(..."abcdef"), { maxLength: 30 });
  fc.assert(
    fc.property(list, list, fc.nat(12), (before, after, maxMoves) => {
      const patched = gapsBetween(before, after, maxMoves).reduceRight(
        (items, { from, to, newFrom, newTo }) => items.toSpliced(from, to - from, ...after.slice(newFrom, newTo)),
        before,
      );
      assert.deepEqual(patched, after);
    }),
    { seed: 1, numRuns: 500 },
  );
});
