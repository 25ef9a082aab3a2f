import assert from "node:assert/strict";
import { byLinkAnalysis } from "../../../ml/strategies/link_graph.ts";
import { pagerank } from "../../../ml/strategies/pagerank.ts";
import { candidate, visit } from "./visits.ts";

Deno.test("a URL that more pages link to goes first, and one that none does, last", () => {
  const strategy = pagerank();
  const priorityOf = (name) => strategy.rank(candidate(name)).priority;
  strategy.observe(visit("a", ["lone", "shared"]));
  strategy.observe(visit("b", ["shared"]));
  assert(priorityOf("shared") > priorityOf("lone") && priorityOf("lone") > priorityOf("unseen"));
});

Deno.test("scores are worked out at intervals, only when asked for, and on a bounded graph", () => {
  const graphs = [];
  const strategy = byLinkAnalysis((graph) => (graphs.push(graph), new Float64Array(graph.size).fill(1)));
  const pages = Array.from({ length: 3 * strategy.historySize }, (_, i) => visit(`page${i}`, [`target${i}`]));
  const renewals = pages.filter((page) => strategy.observe(page)).length;
  assert(renewals > 20 && renewals < pages.length / 20, `${renewals} renewals`);
  assert.equal(strategy.rank(candidate("target0")).priority, 0);
  assert(strategy.rank(candidate(`target${pages.length - 1}`)).priority > 0);
  assert.deepEqual(graphs.map(({ links }) => links.length), [strategy.historySize]);
});
