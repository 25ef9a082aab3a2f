import assert from "node:assert/strict";
import * as fc from "fast-check";
import { seededRandom } from "../../../ml/math/random.ts";
import { changeRate, recordVisit } from "../../../ml/revisit/history.ts";

const HOUR = 3600;
const DAY = 24 * HOUR;
const historyOf = (visits) =>
  visits.reduce((history, [seconds, changed]) => recordVisit(history, seconds, changed), null);

Deno.test("the rate is recovered from uneven visits that miss many changes", () => {
  const random = seededRandom(1);
  const rate = 1 / (5 * DAY);
  const estimates = Array.from({ length: 101 }, () => {
    const intervals = Array.from({ length: 100 }, () => 14 * DAY * random());
    return changeRate(historyOf(intervals.map((seconds) => [seconds, random() < -Math.expm1(-rate * seconds)])));
  });
  const median = estimates.sort((a, b) => a - b)[50];
  assert(Math.abs(median / rate - 1) < 0.15, `${median / rate} times the true rate`);
});

Deno.test("a quiet visit lowers the rate, and a change raises it", () => {
  const history = historyOf([[DAY, true], [DAY, false]]);
  assert(changeRate(recordVisit(history, DAY, false)) < changeRate(history));
  assert(changeRate(recordVisit(history, DAY, true)) > changeRate(history));
});

Deno.test("a page that comes to life is no longer held to its quiet years", () => {
  assert(changeRate(historyOf([[1000 * DAY, false], ...Array(40).fill([HOUR, true])])) > 1 / DAY);
});

Deno.test("a history is read from the middle of a larger buffer", () => {
  const history = historyOf([[DAY, true], [3 * DAY, false]]);
  assert.equal(changeRate(Uint8Array.of(9, ...history).subarray(1)), changeRate(history));
});

Deno.test("any visits give a small history and a finite rate above zero", () => {
  const seconds = fc.oneof(fc.double({ min: -1e6, max: 1e10 }), fc.constantFrom(0, NaN, Infinity));
  fc.assert(
    fc.property(fc.array(fc.tuple(seconds, fc.boolean()), { maxLength: 200, size: "max" }), (list) => {
      const history = historyOf(list);
      const rate = changeRate(history);
      assert((history?.length ?? 0) <= 128);
      assert(rate > 0 && rate < Infinity);
    }),
    { seed: 1 },
  );
});
