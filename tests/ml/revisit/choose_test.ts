import assert from "node:assert/strict";
import * as fc from "fast-check";
import { chooseRevisits } from "../../../ml/revisit/choose.ts";

const DAY = 86_400_000;
const DAILY = 1000 / DAY;
const pagesOf = (list) => list.map((page, id) => ({ id, rate: DAILY / 30, importance: 0.5, visitedAt: 0, ...page }));

/** How often each page is visited, at one visit a day. */
function visitsTo(list, days) {
  const pages = pagesOf(list);
  const counts = pages.map(() => 0);
  for (let day = 1; day <= days; day++) {
    const [id] = chooseRevisits(pages, 1, day * DAY);
    pages[id].visitedAt = day * DAY;
    counts[id]++;
  }
  return counts;
}

Deno.test("a page comes sooner if it changes more, matters more or has waited longer", () => {
  for (const edge of [{ rate: DAILY }, { importance: 1 }, { visitedAt: -DAY }]) {
    assert.deepEqual(chooseRevisits(pagesOf([{}, edge, {}]), 2, DAY), [1, 0]);
  }
});

Deno.test("slow pages are visited by the root of their rates", () => {
  const [fast, slow] = visitsTo([{ rate: DAILY / 1000 }, ...Array(30).fill({ rate: DAILY / 9000 })], 3000);
  assert(Math.abs(fast / slow - 3) < 0.3, `${fast} and ${slow} visits`);
});

Deno.test("a page that is never fresh does not use up the budget", () => {
  const [restless] = visitsTo([{ rate: 1 }, ...Array(10).fill({ rate: DAILY / 7 })], 1000);
  assert(restless < 300, `${restless} visits`);
});

Deno.test("no page waits for ever, even without a rate or importance, or with a visit dated in the future", () => {
  const counts = visitsTo([{ rate: DAILY }, { rate: 0, importance: 0 }, { visitedAt: 1e6 * DAY }], 3000);
  assert(counts.every((count) => count > 0), `${counts}`);
});

Deno.test("a smaller budget picks the start of what a larger one picks, and no page twice", () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const page = fc.record({ rate: share, importance: share, visitedAt: fc.nat(DAY) });
  fc.assert(
    fc.property(fc.array(page, { maxLength: 40 }), fc.nat(50), (list, budget) => {
      const pages = pagesOf(list);
      const all = chooseRevisits(pages.values(), Infinity, DAY);
      assert.equal(new Set(all).size, pages.length);
      assert.deepEqual(chooseRevisits(pages.values(), budget, DAY), all.slice(0, budget));
    }),
    { seed: 1 },
  );
});
