import assert from "node:assert/strict";
import { seedSetsOf } from "../../../ml/replay/seed_sets.ts";

Deno.test("seeds are the pages with the most links, the best of each topic, and the worst, but no dead end", () => {
  const rows = {
    a: [9, 0.9, 0],
    b: [8, 0.8, 0],
    c: [1, 0.7, 0.6],
    d: [2, 0, 0.5],
    e: [7, 0.1, 0],
    f: [3, 0, 0.2],
    g: [0, 1, 1],
  };
  const pages = new Map(Object.entries(rows).map(([url, [links]]) => [url, { links: Array(links) }]));
  const verdicts = new Map(Object.entries(rows).map(([url, [, ...scores]]) => [url, { scores }]));
  assert.deepEqual(seedSetsOf(pages, verdicts, 2).map(({ seeds }) => seeds.join("")), ["abe", "abcd", "efd"]);
});
