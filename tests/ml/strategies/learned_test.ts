import assert from "node:assert/strict";
import type { Candidate, Strategy } from "../../../ml/contracts.ts";
import { createLearner } from "../../../ml/learner/learner.ts";
import { replay, type ReplayPage } from "../../../ml/replay/replay.ts";
import { bestFirst } from "../../../ml/strategies/best_first.ts";
import { breadthFirst } from "../../../ml/strategies/breadth_first.ts";
import { learned } from "../../../ml/strategies/learned.ts";
import { link, page, pagesOn, smallWeb, SUBJECTS, topicsOf, train } from "../small_web.ts";

const birds = topicsOf("birds");
const queued = (url: string): Candidate => ({ url, depth: 1, evidence: null });
const visit = (url: string, score: number, links: ReturnType<typeof link>[]) => ({
  ...queued(url),
  scores: [score],
  topics: [],
  title: "",
  links,
});

async function crawl(
  pages: Map<string, ReplayPage>,
  seeds: string[],
  budget: number,
  topics = birds,
  strategy: Strategy = learned(topics),
) {
  const fetched = await replay({ pages, seeds, budget, strategy, learner: createLearner(topics) });
  return fetched.map(({ url }) => pages.get(url)!.title);
}

async function firstStrategy() {
  const strategy = learned(birds);
  strategy.setModel((await createLearner(birds).publish()).ranker);
  return strategy;
}

const countOf = (titles: string[], subject: keyof typeof SUBJECTS) =>
  titles.filter((title) => SUBJECTS[subject].names.includes(title)).length;

Deno.test("links are followed by what their anchors mean, where breadth-first finds nothing", async () => {
  assert.ok(countOf(await crawl(smallWeb(), ["http://a.test/0"], 11), "birds") >= 9);
  assert.equal(countOf(await crawl(smallWeb(), ["http://a.test/0"], 11, birds, breadthFirst()), "birds"), 0);
});

Deno.test("two topics share the budget, and waste none of it", async () => {
  const titles = await crawl(smallWeb(), ["http://a.test/0"], 13, topicsOf("birds", "musical instruments"));
  const counts = [countOf(titles, "birds"), countOf(titles, "music")];
  assert.equal(counts[0] + counts[1], 12);
  // Shares follow the verdicts at the time of the fetch, and the first model misses some pages.
  assert.ok(Math.min(...counts) >= 4, String(counts));
});

Deno.test("a second site's off-topic home page and index are passed, though the first site has links to spare", async () => {
  const pages = new Map<string, ReplayPage>();
  const dull = (links: ReturnType<typeof link>[]) => ({ ...page("Welcome", "Hello."), links });
  const spare = Array.from({ length: 60 }, (_, i) => link(`http://a.test/${i}`, `Item ${i}`));
  const extras = Array.from({ length: 30 }, (_, i) => link(`http://b.test/${i}`, `Item ${i}`));
  for (const { url } of [...spare, ...extras]) pages.set(url, dull([]));
  pages.set("http://a.test/", { ...pagesOn("birds")[1], links: spare });
  pages.set("http://b.test/", dull([...extras, link("http://b.test/more/", "More")]));
  pages.set("http://b.test/more/", dull([link("http://b.test/more/1", "Puffin")]));
  pages.set("http://b.test/more/1", { ...pagesOn("birds")[0], links: [] });
  assert.ok((await crawl(pages, ["http://a.test/", "http://b.test/"], 14)).includes("puffin"));
});

Deno.test("the ranker learns from outcomes that a site's meaningless anchors lead to relevant pages", async () => {
  const learner = createLearner(birds);
  const strategy = await firstStrategy();
  const linkedAs = (anchor: string, url: string) => ({
    ...queued(url),
    evidence: strategy.addLink(queued(url), visit("http://a.test/", 0, [link(url, anchor)]), 0),
  });
  const gap = () =>
    strategy.rank(linkedAs("zorblat", "http://a.test/1")).priority -
    strategy.rank(linkedAs("quexil", "http://a.test/2")).priority;
  assert.equal(gap(), 0);
  const fetches = pagesOn("birds").flatMap((bird, i) => [[bird, "zorblat"], [pagesOn("money")[i], "quexil"]] as const);
  for (const [id, [page, anchor]] of fetches.entries()) {
    strategy.setModel((await train(learner, [{ ...page, ...linkedAs(anchor, page.url) }], id)).ranker);
  }
  assert.ok(gap() > 0.25, `gap ${gap()}`);
});

Deno.test("a URL without evidence is ranked by its words, and the explanation adds up", async () => {
  const strategy = await firstStrategy();
  const candidate = queued("http://a.test/garden-birds.html");
  const { priority } = strategy.rank(candidate);
  assert.ok(priority > strategy.rank(queued("http://a.test/garden-tools.html")).priority + 1);
  assert.ok(
    Math.abs(strategy.explain(candidate)[0].reduce((sum, { contribution }) => sum + contribution, 0) - priority) < 1e-9,
  );
});

Deno.test("evidence stays within 300 bytes, however many pages link to a URL", async () => {
  const strategy = await firstStrategy();
  const target = queued("http://a.test/x");
  for (let i = 0; i < 2000; i++) {
    target.evidence = strategy.addLink(
      target,
      visit(`http://a.test/${i}`, i % 2, [link(target.url, "word ".repeat(50), "more ".repeat(50))]),
      0,
    );
  }
  assert.ok(target.evidence!.length <= 300);
  assert.ok(Number.isFinite(strategy.rank(target).priority));
});

Deno.test("best-first goes by the page's score, and then by the anchor", () => {
  const strategy = bestFirst(birds);
  const target = queued("http://a.test/x");
  const priorityOf = (score: number, anchor: string) =>
    strategy.rank({
      ...target,
      evidence: strategy.addLink(target, visit("http://a.test/", score, [link(target.url, anchor)]), 0),
    }).priority;
  assert.ok(priorityOf(0.6, "next") > priorityOf(0.5, "birds"));
  assert.ok(priorityOf(0.5, "birds") > priorityOf(0.5, "next"));
});
